package axtree

import "strings"

// knownRoles is every role that the page script gives, each between spaces. A snapshot prints these as they are even
// if one is a secret's value: they are jr's words, and to replace one would tell the secret.
const knownRoles = " alert alertdialog application article banner blockquote button caption cell checkbox code" +
	" columnheader combobox comment complementary contentinfo definition deletion dialog document emphasis feed figure" +
	" form generic graphics-document graphics-object graphics-symbol grid gridcell group heading image insertion link" +
	" list listbox listitem log main mark marquee math menu menubar menuitem menuitemcheckbox menuitemradio meter" +
	" navigation none note option paragraph progressbar radio radiogroup region row rowgroup rowheader scrollbar search" +
	" searchbox sectionfooter sectionheader separator slider spinbutton status strong subscript suggestion superscript" +
	" switch tab table tablist tabpanel term textbox time timer toolbar tooltip tree treegrid treeitem" +
	" Audio Canvas ColorWell Date DateTime DescriptionList DisclosureTriangle Figcaption Iframe InputTime LabelText" +
	" Legend LineBreak ListMarker MenuListPopup StaticText Video "

func isKnownRole(role string) bool {
	return !strings.Contains(role, " ") && strings.Contains(knownRoles, " "+role+" ")
}

// hiddenMark is how the page script begins text that a person would not see.
const hiddenMark = "[hidden: "

// RedactText redacts page text, and leaves the marks on its hidden parts readable.
func RedactText(text string, redact func(string) string) string {
	if !strings.Contains(text, hiddenMark) || redact(hiddenMark) == hiddenMark {
		return redact(text)
	}
	pieces := strings.Split(text, hiddenMark)
	for i, piece := range pieces {
		pieces[i] = redact(piece)
	}
	return strings.Join(pieces, hiddenMark)
}

// RedactLine redacts a line that may be from a printed snapshot, and leaves its indentation and role as they are.
func RedactLine(line string, redact func(string) string) string {
	node, isNode := strings.CutPrefix(strings.TrimLeft(line, " "), "- ")
	role, _, _ := strings.Cut(node, " ")
	role = strings.TrimSuffix(role, ":")
	start := len(line) - len(node) + len(role)
	// A secret that only begins in the role is still to be found.
	if !isNode || !isKnownRole(role) || redact(line) != redact(line[:start])+redact(line[start:]) {
		return redact(line)
	}
	return line[:start] + redact(line[start:])
}
