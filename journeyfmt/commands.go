package journeyfmt

import (
	"slices"
	"strings"
)

// syntax is one command of the language. The cmd_*.go files hold the structs and the parse functions.
type syntax struct {
	// name is one to three words.
	name  string
	usage string
	// flags is a spec for takeFlags.
	flags string
	parse func(*parser) Command
}

const (
	findFlags   = "--name= --exact"
	filterFlags = "--type= --method= --status= --failed"
	budgetUsage = "[--budget NAME=LIMIT…]"
)

var commands = []syntax{
	{"open", "URL", "", parseOpen},
	{"goto", "URL", "", parseOpen},
	{"navigate", "URL", "", parseOpen},
	{"back", "", "", bare(Back{})},
	{"forward", "", "", bare(Forward{})},
	{"reload", "", "", bare(Reload{})},

	{"click", "SEL", "", act(ActionClick)},
	{"dblclick", "SEL", "", act(ActionDoubleClick)},
	{"hover", "SEL", "", act(ActionHover)},
	{"focus", "SEL", "", act(ActionFocus)},
	{"scrollintoview", "SEL", "", act(ActionScrollIntoView)},
	{"scrollinto", "SEL", "", act(ActionScrollIntoView)},
	{"check", "SEL", "", act(ActionCheck)},
	{"uncheck", "SEL", "", act(ActionUncheck)},
	{"fill", "SEL TEXT", "", parseFill},
	{"type", "SEL TEXT", "", parseType},
	{"select", "SEL VALUE…", "", parseSelect},
	{"upload", "SEL FILE…", "", parseUpload},
	{"drag", "SEL SEL", "", parseDrag},
	{"scroll", "[up|down|left|right] [PX] [-s SEL]", "--selector=", parseScroll},
	{"press", "KEY", "", parsePress},
	{"key", "KEY", "", parsePress},
	{"keyboard type", "TEXT", "", parseKeyboard},
	{"keyboard inserttext", "TEXT", "", parseKeyboard},
	{"find", "LOCATOR VALUE [ACTION [ARGUMENT…]] [--name N] [--exact]", findFlags + " " + partFlags, parseFind},

	{"wait", "SEL | TIME | --text T | --url GLOB | --load STATE", "--text= --url= --load=", parseWait},

	{"set viewport", "W H [SCALE]", "", parseSetViewport},
	{"set media", "dark|light", "", parseSetMedia},
	{"set device", "NAME", "", parseSetDevice},
	{"set geo", "LAT LNG", "", parseSetGeo},
	{"set locale", "TAG", "", parseSetLocale},
	{"set timezone", "ZONE", "", parseSetTimezone},
	{"set clock", "TIME", "", parseSetClock},
	{"set offline", "[on|off]", "", parseSetOffline},
	{"set headers", "JSON", "", parseSetHeaders},
	{"set useragent", "UA", "", parseSetUserAgent},
	{"set credentials", "USER $env:NAME", "", parseSetCredentials},

	{
		"snapshot", "[-i] [-c] [-u] [-d N] [-s SEL] " + partUsage + " [--diff]",
		"--interactive --compact --urls --depth= --selector= --diff " + partFlags, parseSnapshot,
	},
	{"get text", "SEL " + partUsage, partFlags, parseGet},
	{"get html", "SEL", "", parseGet},
	{"get value", "SEL", "", parseGet},
	{"get count", "SEL", "", parseGet},
	{"get box", "SEL", "", parseGet},
	{"get styles", "SEL", "", parseGet},
	{"get attr", "SEL NAME", "", parseGet},
	{"get title", "", "", bare(GetTitle{})},
	{"get url", "", "", bare(GetURL{})},
	{"is visible", "SEL", "", parseIs},
	{"is enabled", "SEL", "", parseIs},
	{"is checked", "SEL", "", parseIs},
	{"console", "[--clear]", "--clear", parseConsole},
	{"errors", "[--clear|--strict] [--stack]", "--clear --strict --stack", parsePageErrors},

	{"a11y", "[-s SEL] [--strict]", "--selector= --strict", parseA11y},
	{"links", "[-s SEL] [--external] [--all] [--strict]", "--selector= --external --all --strict", parseLinks},
	{
		"network requests", "[--filter U] [--type a,b] [--method M] [--status S] [--failed] [--strict]",
		"--filter= --strict --clear " + filterFlags, parseRequests,
	},
	{"network request", "GLOB [--type a,b] [--method M] [--status S] [--failed]", filterFlags, parseLatestRequest},
	{"network route", routeUsage, routeFlags, parseRoute},
	{"network unroute", "[GLOB]", "", parseUnroute},
	{"timings", budgetUsage, "--budget+", parseMeasure},
	{"vitals", budgetUsage, "--budget+", parseMeasure},
	{"metrics", budgetUsage, "--budget+", parseMeasure},

	{"expect", "[--not] [--timeout TIME] MATCHER", expectFlags, parseExpect},

	{"screenshot", "[SEL] PATH.png [--full] [--annotate]", "--full --annotate", parseScreenshot},
	{"network har start", "", "", bare(StartHAR{})},
	{"network har stop", "PATH", "", parseStopHAR},

	{"dialog accept", "[TEXT]", "", parseDialogAccept},
	{"dialog dismiss", "", "", bare(Dialog{})},
	{"tab", "[N|new|close]", "", parseTab},

	{"let", "NAME VALUE", "", parseLet},
	{"include", "FILE.steps [NAME=VALUE…]", "", parseInclude},
}

// bare is the parse function of a command without arguments.
func bare(c Command) func(*parser) Command {
	return func(*parser) Command { return c }
}

// command reads the whole line. Its result means nothing if p.problem is set.
func (p *parser) command() Command {
	s, ok := p.lookUp()
	if !ok {
		return nil
	}
	// To a command with no flags of its own, "--as" is text wherever it can be read as text.
	if s.flags == "" && (!slices.ContainsFunc(p.tokens, isSharedFlag) || !p.needsFlags(s)) {
		return p.read(s, "")
	}
	return p.read(s, sharedFlags)
}

// needsFlags reports whether the line as it is written, whatever its variables hold, fails without shared flags.
func (p *parser) needsFlags(s syntax) bool {
	// No selector is spelled like a flag, so select and upload, which take any number of texts, can have theirs first.
	if (s.name == "select" || s.name == "upload") && len(p.tokens) > 3 && isSharedFlag(p.tokens[1]) {
		return true
	}
	written := *p
	written.variables = nil
	written.read(s, "")
	return written.problem != nil
}

func (p *parser) read(s syntax, shared string) Command {
	p.begin(s.name, s.usage)
	p.takeFlags(s.flags, shared)
	p.shared = slices.ContainsFunc(p.flags, func(f givenFlag) bool { return isSharedFlag(f.at) })
	c := s.parse(p)
	p.as = p.captureName(c)
	p.finish()
	p.refuseUnread()
	return c
}

// lookUp follows the line's words until they name a command.
func (p *parser) lookUp() (syntax, bool) {
	prefix := ""
	for _, t := range p.tokens {
		name := prefix + t.text
		if hint, ok := refused[name]; ok {
			p.fail(token{start: p.tokens[0].start, end: t.end}, "%s is not supported: %s", name, hint)
			return syntax{}, false
		}
		// Without the test for a space, the one argument "get url" would pass for two.
		i := slices.IndexFunc(commands, func(s syntax) bool { return s.name == name })
		if strings.Contains(t.text, " ") || i < 0 && len(wordsAfter(name+" ")) == 0 {
			p.unknownCommand(t, prefix)
			return syntax{}, false
		}
		if i >= 0 {
			return commands[i], true
		}
		prefix = name + " "
	}
	p.fail(p.tokens[len(p.tokens)-1], "%sneeds more; follow it with %s", prefix, oneOf(wordsAfter(prefix)))
	return syntax{}, false
}

func (p *parser) unknownCommand(t token, prefix string) {
	known := wordsAfter(prefix)
	switch {
	case prefix != "":
		p.fail(t, "%s", unknown(prefix+"command", t.text, known))
	case strings.HasPrefix(t.text, "#") || strings.HasPrefix(t.text, "//"):
		p.fail(t, `unknown command %s; a comment starts with "#" and a space`, quoted(t.text))
	case strings.HasPrefix(t.text, "@"):
		p.fail(t, `unknown command %s; a directive starts with "# @"`, quoted(t.text))
	default:
		p.fail(t, "%s", unknown("command", t.text, append(known, "allow", "feature", "finally", "end")))
	}
}

// wordsAfter lists the words that can follow prefix in a command's name.
func wordsAfter(prefix string) []string {
	var words []string
	for _, s := range commands {
		if rest, ok := strings.CutPrefix(s.name, prefix); ok {
			if word, _, _ := strings.Cut(rest, " "); !slices.Contains(words, word) {
				words = append(words, word)
			}
		}
	}
	return words
}
