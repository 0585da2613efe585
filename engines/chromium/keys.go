package chromium

import (
	"runtime"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// The bits of DevTools' modifiers.
const (
	alt = 1 << iota
	control
	meta
	shift
)

// key is a key of a US keyboard. Its number is the one that Windows gives it, which is also keyCode.
type key struct {
	name, code string
	number     int
	modifier   int
}

// namedKeys are by WebDriver's code point.
var namedKeys = map[rune]key{
	0xE001: {"Cancel", "Abort", 3, 0}, 0xE002: {"Help", "Help", 47, 0}, 0xE003: {"Backspace", "Backspace", 8, 0},
	0xE004: {"Tab", "Tab", 9, 0}, 0xE005: {"Clear", "NumpadEqual", 12, 0}, 0xE006: {"Enter", "Enter", 13, 0},
	0xE008: {"Shift", "ShiftLeft", 16, shift}, 0xE009: {"Control", "ControlLeft", 17, control},
	0xE00A: {"Alt", "AltLeft", 18, alt}, 0xE03D: {"Meta", "MetaLeft", 91, meta},
	0xE00B: {"Pause", "Pause", 19, 0}, 0xE00C: {"Escape", "Escape", 27, 0},
	0xE00E: {"PageUp", "PageUp", 33, 0}, 0xE00F: {"PageDown", "PageDown", 34, 0},
	0xE010: {"End", "End", 35, 0}, 0xE011: {"Home", "Home", 36, 0},
	0xE012: {"ArrowLeft", "ArrowLeft", 37, 0}, 0xE013: {"ArrowUp", "ArrowUp", 38, 0},
	0xE014: {"ArrowRight", "ArrowRight", 39, 0}, 0xE015: {"ArrowDown", "ArrowDown", 40, 0},
	0xE016: {"Insert", "Insert", 45, 0}, 0xE017: {"Delete", "Delete", 46, 0},
}

// punctuation has for each key its character, and the one that it gives with Shift.
var punctuation = []key{
	{"  ", "Space", 32, 0}, {";:", "Semicolon", 186, 0}, {"=+", "Equal", 187, 0}, {",<", "Comma", 188, 0},
	{"-_", "Minus", 189, 0}, {".>", "Period", 190, 0}, {"/?", "Slash", 191, 0}, {"`~", "Backquote", 192, 0},
	{"[{", "BracketLeft", 219, 0}, {`\|`, "Backslash", 220, 0}, {"]}", "BracketRight", 221, 0}, {`'"`, "Quote", 222, 0},
}

func keyOf(value string) key {
	const f1, functionKeys, digits = 0xE031, 12, "0123456789)!@#$%^&*("
	r, _ := utf8.DecodeRuneInString(value)
	if named, ok := namedKeys[r]; ok {
		return named
	}
	if n := int(r - f1); n >= 0 && n < functionKeys {
		name := "F" + strconv.Itoa(n+1)
		return key{name, name, 112 + n, 0}
	}
	if upper := unicode.ToUpper(r); r < utf8.RuneSelf && upper >= 'A' && upper <= 'Z' {
		return key{value, "Key" + string(upper), int(upper), 0}
	}
	if i := strings.IndexRune(digits, r); i >= 0 {
		return key{value, "Digit" + strconv.Itoa(i%10), '0' + i%10, 0}
	}
	for _, k := range punctuation {
		if strings.ContainsRune(k.name, r) {
			return key{value, k.code, k.number, 0}
		}
	}
	return key{name: value}
}

// keyEvent presses or releases a key, and returns the parameters of Input.dispatchKeyEvent.
func (s *inputState) keyEvent(down bool, value string) object {
	k := keyOf(value)
	event := object{"type": "keyUp", "key": k.name, "code": k.code, "windowsVirtualKeyCode": k.number}
	if k.modifier != 0 {
		event["location"] = 1
	}
	if s.modifiers &^= k.modifier; down {
		s.modifiers |= k.modifier
		event["type"] = "rawKeyDown"
		if text := k.text(); text != "" && s.modifiers&^shift == 0 {
			event["type"], event["text"], event["unmodifiedText"] = "keyDown", text, text
		}
		if command := macCommands[k.code]; command != "" && s.modifiers == meta && runtime.GOOS == "darwin" {
			event["commands"] = []string{command}
		}
	}
	event["modifiers"] = s.modifiers
	return event
}

func (k key) text() string {
	switch {
	case k.name == "Enter":
		return "\r"
	case utf8.RuneCountInString(k.name) == 1:
		return k.name
	}
	return ""
}

// macCommands are the shortcuts that macOS carries out in its menus, which DevTools' keys do not pass.
var macCommands = map[string]string{"KeyA": "selectAll", "KeyC": "copy", "KeyV": "paste", "KeyX": "cut", "KeyZ": "undo"}
