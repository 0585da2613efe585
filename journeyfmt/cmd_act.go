package journeyfmt

// Action is what an [Act] does to its element.
type Action string

// The actions that need nothing but an element.
const (
	ActionClick          Action = "click"
	ActionDoubleClick    Action = "dblclick"
	ActionHover          Action = "hover"
	ActionFocus          Action = "focus"
	ActionScrollIntoView Action = "scrollintoview"
	ActionCheck          Action = "check"
	ActionUncheck        Action = "uncheck"
)

// Act is `ACTION SEL` or `find … ACTION`.
type Act struct {
	// Action stands in JSON as the command's type.
	Action Action `json:"-"`
	Target Target `json:"target"`
}

// Fill replaces a field's content: `fill` and `find … fill`.
type Fill struct {
	Target Target `json:"target"`
	Text   Text   `json:"text"`
}

// Type appends to a field's content, key by key.
type Type struct {
	Target Target `json:"target"`
	Text   Text   `json:"text"`
}

// Select chooses options, by value and then by label.
type Select struct {
	Target Target `json:"target"`
	Values []Text `json:"values"`
}

// Upload sets the files of a file input.
type Upload struct {
	Target Target `json:"target"`
	// Files are as written. Keeping them inside the journey's folder is up to the caller.
	Files []string `json:"files"`
}

// Drag drops one element on another.
type Drag struct {
	From Target `json:"from"`
	To   Target `json:"to"`
}

// Direction is the way that a [Scroll] goes.
type Direction string

// The directions.
const (
	DirectionUp    Direction = "up"
	DirectionDown  Direction = "down"
	DirectionLeft  Direction = "left"
	DirectionRight Direction = "right"
)

// Scroll scrolls the page, or the element Within. The defaults, down and 300, are filled in.
type Scroll struct {
	Direction Direction `json:"direction"`
	Pixels    int       `json:"pixels"`
	Within    *Target   `json:"within,omitempty"`
}

// Keyboard sends text to the focused element.
type Keyboard struct {
	Text Text `json:"text"`
	// Insert is set for `keyboard inserttext`, which sends no key events.
	Insert bool `json:"insert,omitempty"`
}

func (c Act) kind() string    { return string(c.Action) }
func (Fill) kind() string     { return "fill" }
func (Type) kind() string     { return "type" }
func (Select) kind() string   { return "select" }
func (Upload) kind() string   { return "upload" }
func (Drag) kind() string     { return "drag" }
func (Scroll) kind() string   { return "scroll" }
func (Keyboard) kind() string { return "keyboard" }

func act(action Action) func(*parser) Command {
	return func(p *parser) Command { return p.act(action, p.selector()) }
}

func parseFill(p *parser) Command { return Fill{Target: p.selector(), Text: p.text(p.next("a text"))} }

func parseType(p *parser) Command { return Type{Target: p.selector(), Text: p.text(p.next("a text"))} }

func parseSelect(p *parser) Command { return p.selectIn(p.selector()) }

func (p *parser) selectIn(target Target) Command {
	return Select{Target: target, Values: oneOrMore(p, func() Text { return p.text(p.next("a value")) })}
}

func parseUpload(p *parser) Command { return Upload{Target: p.selector(), Files: p.words("a file")} }

func parseDrag(p *parser) Command {
	return Drag{From: p.selector(), To: p.selectorAt(p.next("a selector to drop on"))}
}

func parseScroll(p *parser) Command {
	c := Scroll{Direction: DirectionDown, Pixels: 300, Within: p.within()}
	if p.more() && !startsLikeNumber(p.rest[0].text) {
		c.Direction = choice(p, p.next("a direction"), "direction", DirectionUp, DirectionDown, DirectionLeft, DirectionRight)
	}
	if p.more() {
		c.Pixels = p.integer(p.next("a distance"), "the distance in pixels", 0, maxInteger)
	}
	return c
}

func parseKeyboard(p *parser) Command {
	return Keyboard{Text: p.text(p.next("a text")), Insert: p.name == "keyboard inserttext"}
}
