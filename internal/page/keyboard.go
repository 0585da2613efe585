package page

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/jr-runner/jr/bidi"
)

// namedKeys gives WebDriver's code point for each named key.
var namedKeys = [...]struct {
	name string
	code rune
}{
	{"Cancel", 0xE001}, {"Help", 0xE002}, {"Backspace", 0xE003}, {"Tab", 0xE004}, {"Clear", 0xE005}, {"Enter", 0xE006},
	{"Shift", 0xE008}, {"Control", 0xE009}, {"Alt", 0xE00A}, {"Pause", 0xE00B}, {"Escape", 0xE00C},
	{"PageUp", 0xE00E}, {"PageDown", 0xE00F}, {"End", 0xE010}, {"Home", 0xE011},
	{"ArrowLeft", 0xE012}, {"ArrowUp", 0xE013}, {"ArrowRight", 0xE014}, {"ArrowDown", 0xE015},
	{"Insert", 0xE016}, {"Delete", 0xE017}, {"Meta", 0xE03D},
}

func keyValue(name string) (string, error) {
	const f1, functionKeys = 0xE031, 12
	for _, key := range namedKeys {
		if key.name == name {
			return string(key.code), nil
		}
	}
	if n, err := strconv.Atoi(strings.TrimPrefix(name, "F")); err == nil && name[0] == 'F' && n >= 1 && n <= functionKeys {
		return string(rune(f1 + n - 1)), nil
	}
	if len([]rune(name)) != 1 {
		return "", fmt.Errorf("WebDriver has no key %q", name)
	}
	return name, nil
}

// focused finds the frame that has the focus, and starts the page script watching in it.
func (s *Session) focused(parent context.Context) (f *frame, password bool, err error) {
	err = s.Retry(parent, 0, func(ctx context.Context) error {
		if err := s.bringToFront(ctx); err != nil {
			return err
		}
		for next := s.top(); next != nil; {
			var field struct {
				ID       int
				Password bool
			}
			if err := s.call(ctx, next, "focusedField", nil, &field); err != nil {
				return err
			}
			f, password = next, field.Password
			if next, err = s.frameHeldBy(ctx, f, field.ID); err != nil {
				return err
			}
		}
		return nil
	})
	return f, password, err
}

// Press presses a key while holding the modifiers.
func (s *Session) Press(ctx context.Context, modifiers []string, key string) error {
	if slices.Contains(modifiers, "Shift") && len(key) == 1 {
		key = shifted(key)
	}
	names := append(slices.Clone(modifiers), key)
	for _, name := range names {
		if _, err := keyValue(name); err != nil {
			return err
		}
	}
	f, _, err := s.focused(ctx)
	if err != nil {
		return err
	}
	awaitParagraph, err := s.paragraphWaiter(ctx, f, key == "Enter")
	if err != nil {
		return err
	}
	return s.perform(ctx, f, func(ctx context.Context) error {
		if err := s.client.Keyboard(ctx, f.id, chord(names...)...); err != nil {
			return err
		}
		return awaitParagraph(ctx)
	})
}

// paragraphWaiter returns what to call after an Enter. An editor misplaces keys that come before it has drawn the new
// paragraph, as no person's do. Elsewhere Enter may leave the page, and nothing is awaited.
func (s *Session) paragraphWaiter(parent context.Context, f *frame, enters bool) (wait func(context.Context) error, err error) {
	var inEditor bool
	if enters {
		ctx, cancel := s.WithTimeout(parent)
		defer cancel()
		err = s.call(ctx, f, "isInEditor", nil, &inEditor)
	}
	return func(ctx context.Context) error {
		if !inEditor {
			return nil
		}
		return s.call(ctx, f, "passFrames", args{"count": 1}, nil)
	}, err
}

// shifted is what a key of a US keyboard types with Shift.
func shifted(key string) string {
	const plain, upper = "`1234567890-=[]\\;',./", `~!@#$%^&*()_+{}|:"<>?`
	if i := strings.Index(plain, key); i >= 0 {
		return upper[i : i+1]
	}
	return strings.ToUpper(key)
}

// chord presses keys that keyValue knows, and releases them in reverse.
func chord(names ...string) []bidi.Action {
	var downs, ups []bidi.Action
	for _, name := range names {
		value, _ := keyValue(name)
		downs, ups = append(downs, bidi.KeyDown(value)), slices.Insert(ups, 0, bidi.KeyUp(value))
	}
	return append(downs, ups...)
}

func shortcutModifier() string {
	if runtime.GOOS == "darwin" {
		return "Meta"
	}
	return "Control"
}

func endOfDocument() []bidi.Action {
	if runtime.GOOS == "darwin" {
		return chord("Meta", "ArrowDown")
	}
	return chord("Control", "End")
}

// Keyboard sends text to whatever has the focus, with or without key events.
func (s *Session) Keyboard(ctx context.Context, input Input, keys bool) error {
	f, password, err := s.focused(ctx)
	if err != nil {
		return err
	}
	return s.sendText(ctx, f, password, input, keys)
}

// keysAtOnce keeps each command well within the timeout, however long the text.
const keysAtOnce = 20

// sendText uses real keys where it can. The page script inserts the rest, and secrets too:
// a real key goes wherever the focus is, and another site's frame can take the focus.
func (s *Session) sendText(parent context.Context, f *frame, password bool, input Input, keys bool) error {
	ctx, cancel := s.WithTimeout(parent)
	defer cancel()
	origin, err := s.checkInputs(ctx, f, password, input)
	if err != nil {
		return err
	}
	insert := func(ctx context.Context, text string) error {
		return s.run(ctx, f, operation{name: "insertText", args: args{"text": text, "keys": keys}, origin: origin}, nil)
	}
	if input.Text == "" {
		return s.perform(parent, f, func(context.Context) error { return nil })
	}
	if !keys || input.Permit != nil {
		return s.perform(parent, f, func(ctx context.Context) error { return insert(ctx, input.Text) })
	}
	var sent inputKind
	if strings.ContainsFunc(input.Text, hasKey) {
		sent = inputKey
	}
	awaitParagraph, err := s.paragraphWaiter(parent, f, strings.Contains(input.Text, "\n"))
	if err != nil {
		return err
	}
	_, err = s.deliver(parent, f, sent, func(context.Context) error {
		for rest := input.Text; rest != ""; {
			var piece string
			var actions []bidi.Action
			piece, rest, actions = nextKeys(rest)
			ctx, cancel := s.WithTimeout(parent)
			if actions == nil {
				err = insert(ctx, piece)
			} else {
				err = s.client.Keyboard(ctx, f.id, actions...)
			}
			if err == nil && strings.HasSuffix(piece, "\n") {
				err = awaitParagraph(ctx)
			}
			cancel()
			if err != nil {
				return err
			}
		}
		return nil
	})
	return err
}

// hasKey says that every engine types the character as one real key. Marks and emoji come from no key.
func hasKey(r rune) bool {
	return r == '\n' || r <= 0xFFFF && unicode.IsPrint(r) && !unicode.IsMark(r)
}

// nextKeys takes from text either a run of keys up to an Enter, with their actions, or a run of characters that have none.
func nextKeys(text string) (piece, rest string, actions []bidi.Action) {
	first, _ := utf8.DecodeRuneInString(text)
	keyed, end := hasKey(first), len(text)
	for i, r := range text {
		if hasKey(r) != keyed || len(actions) == 2*keysAtOnce || strings.HasSuffix(text[:i], "\n") {
			end = i
			break
		}
		if r == '\n' {
			actions = append(actions, chord("Enter")...)
		} else if keyed {
			actions = append(actions, bidi.KeyDown(string(r)), bidi.KeyUp(string(r)))
		}
	}
	return text[:end], text[end:], actions
}
