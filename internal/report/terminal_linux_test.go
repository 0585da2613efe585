package report

import (
	"os"
	"testing"
)

func TestColorOnATerminalUnlessNoColor(t *testing.T) {
	terminal, err := os.OpenFile("/dev/ptmx", os.O_RDWR, 0)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = terminal.Close() }()
	for _, noColor := range []string{"", "1"} {
		options := OptionsFor(terminal, func(name string) string { return map[string]string{"NO_COLOR": noColor}[name] })
		if options.Color != (noColor == "") || options.Width() != 80 {
			t.Errorf("NO_COLOR=%q gave %+v", noColor, options)
		}
	}
}
