package journeyfmt

// Dialog sets the answer to the next dialog.
type Dialog struct {
	Accept bool `json:"accept"`
	// Text answers a prompt. It is nil if none was given, which is not the same as "".
	Text *string `json:"text,omitempty"`
}

// ListTabs is `tab`.
type ListTabs struct{}

// SwitchTab is `tab N`.
type SwitchTab struct {
	// Index counts from 0.
	Index int `json:"index"`
}

// NewTab is `tab new`.
type NewTab struct{}

// CloseTab is `tab close`.
type CloseTab struct{}

func (Dialog) kind() string    { return "dialog" }
func (ListTabs) kind() string  { return "listTabs" }
func (SwitchTab) kind() string { return "switchTab" }
func (NewTab) kind() string    { return "newTab" }
func (CloseTab) kind() string  { return "closeTab" }

func (ListTabs) checkpoint() {}

func parseDialogAccept(p *parser) Command {
	c := Dialog{Accept: true}
	if p.more() {
		c.Text = new(p.literalIn(p.next("a text"), plainText))
	}
	return c
}

func parseTab(p *parser) Command {
	if !p.more() {
		return ListTabs{}
	}
	t := p.next("a number or close")
	if startsLikeNumber(t.text) {
		return SwitchTab{Index: p.integer(t, "the tab's number", 0, maxInteger)}
	}
	if t.text == "new" {
		return NewTab{}
	}
	if t.text != "close" {
		p.fail(t, "unknown tab command %s; tab lists the tabs, tab N switches to one, tab new opens one, and tab close closes the current one", quoted(t.text))
	}
	return CloseTab{}
}
