package page

import "context"

// ShowsErrorPage reports whether the current tab's last navigation ended in the browser's own error page, or in none.
func (s *Session) ShowsErrorPage(ctx context.Context) (errorPage bool, err error) {
	err = s.Retry(ctx, 0, func(ctx context.Context) error {
		if errorPage = locked(s, func() bool { return s.current.failed }); errorPage {
			return nil
		}
		return s.call(ctx, s.top(), "documentState", args{"until": "domcontentloaded"}, &errorPage)
	})
	return errorPage, err
}
