package webkit

import (
	"fmt"
	"maps"
	"testing"
)

func wantTabs(t *testing.T, b *browser, numbers ...int) {
	t.Helper()
	if err := b.discoverTabs(); err != nil {
		t.Fatal(err)
	}
	got, want := map[string]string{}, map[string]string{}
	for _, tab := range b.openTabs() {
		got[tab.id] = tab.window
	}
	for _, number := range numbers {
		want[fmt.Sprint("tab-", number)] = windowName(number)
	}
	if !maps.Equal(got, want) {
		t.Fatalf("the tabs and their windows are %v, want %v", got, want)
	}
}

func TestAPageThatIsSlowToAnswerIsNotTakenForClosed(t *testing.T) {
	t.Parallel()
	fake, b := startFake(t)
	fake.open(map[int]*fakePage{3: {busyFor: 1}, 4: {}, 5: {}})
	wantTabs(t, b, 1, 3, 4, 5)
	fake.open(map[int]*fakePage{6: {}})
	wantTabs(t, b, 1, 3, 4, 5, 6)
}

func TestAPageThatNavigatesWhileItIsPairedIsPairedAgain(t *testing.T) {
	t.Parallel()
	fake, b := startFake(t)
	fake.open(map[int]*fakePage{3: {navigations: 1}, 4: {}})
	wantTabs(t, b, 1, 3, 4)
}

func TestAPageIsFoundAfterManyThatClosedUnseen(t *testing.T) {
	t.Parallel()
	fake, b := startFake(t)
	fake.open(map[int]*fakePage{12: {}})
	wantTabs(t, b, 1, 12)
}

func TestAPageThatClosesAsItIsFoundDoesNotTakeAnothersWindow(t *testing.T) {
	t.Parallel()
	fake, b := startFake(t)
	fake.open(map[int]*fakePage{3: {onConnect: func() {
		delete(fake.pages, 3)
		fake.pages[4] = &fakePage{}
	}}})
	wantTabs(t, b, 1, 4)
}
