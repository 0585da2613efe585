package webkit

import (
	"errors"
	"slices"
)

// openTab opens a further window beside the given tab's.
func (b *browser) openTab(beside *tab) (any, error) {
	before := b.openTabs()
	if err := beside.drive(func() error { return b.driver.post(b.ctx, "/window/new", object{"type": "window"}) }); err != nil {
		return nil, err
	}
	if err := b.discoverTabs(); err != nil {
		return nil, err
	}
	for _, t := range slices.Backward(b.openTabs()) {
		if !slices.Contains(before, t) {
			return object{"context": t.id}, nil
		}
	}
	return nil, errors.New("MiniBrowser opened no tab")
}
