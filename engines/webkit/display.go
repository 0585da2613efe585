package webkit

import (
	"context"
	"crypto/rand"
	"encoding/binary"
	"net"
	"os"
	"path/filepath"

	"github.com/jezek/xgb"

	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/lazy"
)

const cookieKind = "MIT-MAGIC-COOKIE-1"

// A window may be larger than the screen.
const screenSize = "1920x1080x24"

// display is a private X server. Its cookie keeps other users from watching or typing.
type display struct {
	process   *engines.Process
	dialer    *net.Dialer
	number    string
	authority string
	cookie    []byte

	settings *xgb.Conn
	owner    uint32
	scale    int
	serial   uint32
}

var displayNumber = lazy.Regexp(`(?m)^(\d+)\n`)

func startDisplay(ctx context.Context, group *engines.Group) (*display, error) {
	xvfb, err := xvfbProgram.Find("")
	if err != nil {
		return nil, err
	}
	d := &display{dialer: group.Dialer(), authority: filepath.Join(group.Dir, "Xauthority"), cookie: []byte(rand.Text()[:16]), scale: 1}
	entry := []byte{0xff, 0xff} // any address
	for _, field := range []string{"", "", cookieKind, string(d.cookie)} {
		entry = append(binary.BigEndian.AppendUint16(entry, uint16(len(field))), field...)
	}
	if err := os.WriteFile(d.authority, entry, 0o600); err != nil {
		return nil, err
	}
	// With only its abstract socket, a killed Xvfb leaves no file behind.
	d.process, err = group.Start(group.Command(false, xvfb, "-displayfd", "1", "-screen", "0", screenSize,
		"-auth", d.authority, "-nolisten", "tcp", "-nolisten", "unix", "-noreset", "-dpi", "96", "-extension", "GLX"))
	if err != nil {
		return nil, err
	}
	if d.number, err = d.process.Await(ctx, displayNumber()); err != nil {
		return nil, err
	}
	group.OnClose(func() error {
		if d.settings != nil {
			d.settings.Close()
		}
		return nil
	})
	return d, nil
}

func (d *display) environment() []string {
	return []string{"DISPLAY=:" + d.number, "XAUTHORITY=" + d.authority, "GDK_BACKEND=x11"}
}
