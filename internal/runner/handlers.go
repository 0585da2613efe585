package runner

import (
	"context"
	"errors"
	"reflect"

	"github.com/jr-runner/jr/internal/page"
	"github.com/jr-runner/jr/internal/result"
	"github.com/jr-runner/jr/journeyfmt"
)

// handlers has the work of each command of the language.
var handlers = byCommand(
	action(open), action(back), action(forward), action(reload), action(switchTab), action(closeTab),
	action(act), action(fill), action(typeText), action(keyboard), action(press),
	action(mouse), action(selectOptions), action(upload), action(drag), action(scroll),

	checkpoint(snapshot), checkpoint(retried(get)), checkpoint(retried(getTitle)), checkpoint(retried(getURL)),
	checkpoint(retried(is)), checkpoint(readConsole), checkpoint(readErrors), checkpoint(listTabs),
	checkpoint(checkA11y), checkpoint(checkLinks), checkpoint(measure),
	checkpoint(listRequests), checkpoint(showRequest), checkpoint(clearRequests),

	plain(waitElement), plain(waitText), plain(waitURL), plain(waitTime), plain(waitLoad), plain(expect),

	setting(setViewport), setting(setDevice), setting(setMedia), setting(setGeo), setting(setOffline),
	setting(setLocale), setting(setTimezone), setting(setClock), setting(newTab),
	setting(setUserAgent), setting(setHeaders), setting(setCredentials), plain(setDialogAnswer),

	plain(screenshot), plain(startHAR), plain(stopHAR), plain(route), plain(unroute),

	plain(declare[journeyfmt.Let]), plain(declare[journeyfmt.Include]),
)

// output is what a checkpoint read.
type output struct {
	// text is page text. An output that also has words of jr's own sets render, and cleans the page's words itself.
	text    string
	render  func(clean func(string) string) string
	tree    bool
	dropped int
	// absent says that there was nothing to read, which the text only stands for.
	absent bool
	// part is set by the commands that take --grep and --offset.
	part *journeyfmt.Part
}

type (
	doFunc[C journeyfmt.Command]   func(context.Context, *Session, C) error
	readFunc[C journeyfmt.Command] func(context.Context, *Session, C) (output, error)
)

type handler struct {
	command reflect.Type
	run     readFunc[journeyfmt.Command]
}

func byCommand(list ...handler) map[reflect.Type]readFunc[journeyfmt.Command] {
	table := map[reflect.Type]readFunc[journeyfmt.Command]{}
	for _, h := range list {
		if table[h.command] != nil {
			panic("runner: two handlers for " + h.command.String())
		}
		table[h.command] = h.run
	}
	return table
}

// checkpoint is for a command that has output.
func checkpoint[C journeyfmt.Command](read readFunc[C]) handler {
	return handler{reflect.TypeFor[C](), func(ctx context.Context, s *Session, c journeyfmt.Command) (output, error) {
		return read(ctx, s, c.(C))
	}}
}

// plain is for a command that has none, and that bounds its own time.
func plain[C journeyfmt.Command](do doFunc[C]) handler {
	return checkpoint(func(ctx context.Context, s *Session, c C) (output, error) { return output{}, do(ctx, s, c) })
}

// setting is for a command that only waits for the browser's answer.
func setting[C journeyfmt.Command](do doFunc[C]) handler {
	return plain(func(parent context.Context, s *Session, c C) error {
		ctx, cancel := s.clock.WithTimeout(parent, s.page.LoadTimeout())
		defer cancel()
		return do(ctx, s, c)
	})
}

// action is for a command that can make the page navigate or send something. The step lasts until that is judged.
func action[C journeyfmt.Command](do doFunc[C]) handler {
	return plain(func(ctx context.Context, s *Session, c C) error {
		s.documentAtAction = s.page.Document()
		s.dialogs.forgetMessages()
		noteEffects := s.followAction(ctx, c)
		err := do(ctx, s, c)
		if link, ok := errors.AsType[*page.FileLinkError](err); ok {
			err = followFileLink(ctx, s, link.URL)
		}
		if err = explainErrorPage(ctx, s, err); errors.Is(err, page.ErrNoDocument) {
			err = &stepError{code: result.CodeNavigationFailed, message: "the browser did not load the page: it is set offline, or it bars that port"}
			if s.guard.PageStayed() {
				// A 204 or a download is no failure.
				err = nil
			}
		}
		if err == nil {
			err = awaitDownloads(ctx, s)
		}
		if err == nil {
			err = s.guard.AwaitDecisions(ctx)
		}
		if err != nil {
			return err
		}
		return noteEffects()
	})
}

// retried reads again while the page is not ready.
func retried[C journeyfmt.Command](attempt readFunc[C]) readFunc[C] {
	return func(ctx context.Context, s *Session, c C) (out output, err error) {
		err = s.page.Retry(ctx, 0, func(ctx context.Context) (err error) {
			out, err = attempt(ctx, s, c)
			return err
		})
		return out, err
	}
}
