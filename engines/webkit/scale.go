package webkit

import (
	"encoding/binary"
	"io"
	"log"
	"net"
	"sync"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

var silenceXgb = sync.OnceFunc(func() { xgb.Logger = log.New(io.Discard, "", 0) })

// setScale changes the device pixel ratio of running windows. WebKit has no
// command for that, but follows the desktop's XSETTINGS, so jr plays the desktop.
func (d *display) setScale(scale int) error {
	if scale == d.scale {
		return nil
	}
	first := d.settings == nil
	if first {
		if err := d.connect(); err != nil {
			return err
		}
	}
	d.serial++
	data := binary.LittleEndian.AppendUint32([]byte{0, 0, 0, 0}, d.serial)
	data = binary.LittleEndian.AppendUint32(data, 1)
	data = appendSetting(data, "Gdk/WindowScalingFactor", d.serial, uint32(scale))

	atoms := map[string]xproto.Atom{}
	for _, name := range []string{"_XSETTINGS_SETTINGS", "_XSETTINGS_S0", "MANAGER"} {
		reply, err := xproto.InternAtom(d.settings, false, uint16(len(name)), name).Reply()
		if err != nil {
			return err
		}
		atoms[name] = reply.Atom
	}
	owner, property := xproto.Window(d.owner), atoms["_XSETTINGS_SETTINGS"]
	err := xproto.ChangePropertyChecked(d.settings, xproto.PropModeReplace, owner, property, property, 8, uint32(len(data)), data).Check()
	if err == nil && first {
		err = d.announce(atoms["_XSETTINGS_S0"], atoms["MANAGER"])
	}
	if err == nil {
		d.scale = scale
	}
	return err
}

func appendSetting(data []byte, name string, serial, value uint32) []byte {
	data = binary.LittleEndian.AppendUint16(append(data, 0, 0), uint16(len(name)))
	data = append(append(data, name...), make([]byte, xgb.Pad(len(name))-len(name))...)
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(data, serial), value)
}

func (d *display) root() xproto.Window {
	return xproto.Setup(d.settings).DefaultScreen(d.settings).Root
}

func (d *display) connect() error {
	silenceXgb()
	socket, err := d.dialer.Dial("unix", "@/tmp/.X11-unix/X"+d.number)
	if err != nil {
		return err
	}
	conn, err := xgb.NewConnNet(&cookieConn{Conn: socket, cookie: d.cookie})
	if err != nil {
		_ = socket.Close()
		return err
	}
	d.settings = conn
	window, err := xproto.NewWindowId(conn)
	if err != nil {
		return err
	}
	d.owner = uint32(window)
	return xproto.CreateWindowChecked(conn, 0, window, d.root(), 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0, 0, nil).Check()
}

func (d *display) announce(selection, manager xproto.Atom) error {
	xproto.SetSelectionOwner(d.settings, xproto.Window(d.owner), selection, xproto.TimeCurrentTime)
	event := xproto.ClientMessageEvent{
		Format: 32, Window: d.root(), Type: manager,
		Data: xproto.ClientMessageDataUnionData32New([]uint32{0, uint32(selection), d.owner, 0, 0}),
	}
	return xproto.SendEventChecked(d.settings, false, d.root(), xproto.EventMaskStructureNotify, string(event.Bytes())).Check()
}

// cookieConn replaces xgb's greeting with one that holds our cookie: xgb takes one only from jr's own environment.
type cookieConn struct {
	net.Conn
	cookie []byte
}

func (c *cookieConn) Write(data []byte) (int, error) {
	if c.cookie == nil {
		return c.Conn.Write(data)
	}
	greeting := append([]byte{'l', 0, 11, 0, 0, 0, byte(len(cookieKind)), 0, byte(len(c.cookie)), 0, 0, 0}, cookieKind+"\x00\x00"...)
	_, err := c.Conn.Write(append(greeting, c.cookie...))
	c.cookie = nil
	return len(data), err
}
