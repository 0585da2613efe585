package webkit

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"time"

	"github.com/tebeka/selenium"
)

// driver is the classic WebDriver session. Its commands go to a current
// window, so callers take turns.
type driver struct {
	selenium.WebDriver
	url     string
	turn    chan struct{}
	current string
}

func newDriver(session selenium.WebDriver, url string) *driver {
	return &driver{WebDriver: session, url: url + "/session/" + session.SessionID(), turn: make(chan struct{}, 1)}
}

// in runs a command in a window. While a dialog is in the way, it waits for that to be answered.
func (d *driver) in(ctx context.Context, window string, command func() error) error {
	for {
		select {
		case d.turn <- struct{}{}:
		case <-ctx.Done():
			return context.Cause(ctx)
		}
		err := d.switchTo(window)
		if err == nil {
			err = command()
		}
		<-d.turn
		if !hasCode(err, "unexpected alert open") {
			return err
		}
		time.Sleep(5 * time.Millisecond)
	}
}

func (d *driver) switchTo(window string) error {
	if d.current == window {
		return nil
	}
	d.current = ""
	if err := d.SwitchWindow(window); err != nil {
		return err
	}
	d.current = window
	return nil
}

// interrupt is in for a command about a dialog. A dialog stops every tab, so the
// command whose turn it is may be waiting for this one.
func (d *driver) interrupt(window string, command func() error) error {
	select {
	case d.turn <- struct{}{}:
		defer func() { <-d.turn }()
		if err := d.switchTo(window); err != nil {
			return err
		}
	case <-time.After(200 * time.Millisecond):
		before, err := d.CurrentWindowHandle()
		if err != nil {
			return err
		}
		if before != window {
			if err := d.SwitchWindow(window); err != nil {
				return err
			}
			defer func() { _ = d.SwitchWindow(before) }()
		}
	}
	return command()
}

// post sends a command that the selenium package lacks, or encodes wrongly.
func (d *driver) post(ctx context.Context, path string, params any) error {
	body, err := json.Marshal(params)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, d.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := selenium.HTTPClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value *selenium.Error }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return err
	}
	if reply.Value != nil && reply.Value.Err != "" {
		return reply.Value
	}
	return nil
}

func hasCode(err error, code string) bool {
	var remote *selenium.Error
	return errors.As(err, &remote) && remote.Err == code
}
