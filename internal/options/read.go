package options

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/netip"
	"os"
	"strconv"
	"strings"

	whatwg "github.com/nlnwa/whatwg-url/url"

	"github.com/jr-runner/jr/policy"
)

const (
	defaultWidth  = 1280
	defaultHeight = 720
	maxViewport   = 16384
	// maxFileBytes is many times a system's whole bundle of certificates, and thrice axe-core's source.
	maxFileBytes = 4 << 20
)

func readText(flag, path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxFileBytes+1))
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s is larger than the limit of %d MiB for %s; keep only what is needed", path, maxFileBytes>>20, flag)
	}
	return bytes.ReplaceAll(text, []byte("\uFEFF"), nil), err
}

func (c *Checked) readAxe() error {
	if c.Axe == "" {
		return nil
	}
	source, err := readText("--axe", c.Axe)
	if err == nil && !bytes.Contains(source, []byte("axeFunction")) && !bytes.Contains(source, []byte("axe.version")) {
		err = fmt.Errorf("%s is not axe-core", c.Axe)
	}
	if c.AxeSource = string(source); err != nil {
		return fmt.Errorf("--axe: %w; name a file such as node_modules/axe-core/axe.min.js", err)
	}
	return nil
}

func (c *Checked) readPolicyFile() (err error) {
	if c.PolicyFile != "" {
		c.File, err = policy.ReadFile(c.PolicyFile)
	}
	return err
}

func (c *Checked) readBase() (err error) {
	if c.BaseURL != "" {
		c.Base, err = policy.BaseURL(c.BaseURL)
	}
	return err
}

func (c *Checked) readViewport() error {
	c.Width, c.Height = defaultWidth, defaultHeight
	if c.Viewport == "" {
		return nil
	}
	width, height, _ := strings.Cut(strings.ToLower(c.Viewport), "x")
	c.Width, _ = strconv.Atoi(width)
	c.Height, _ = strconv.Atoi(height)
	if min(c.Width, c.Height) < 1 || max(c.Width, c.Height) > maxViewport {
		return fmt.Errorf("the viewport %q is not WIDTHxHEIGHT, such as 1280x720", c.Viewport)
	}
	return nil
}

func (c *Checked) readHeaders() error {
	c.HeaderValues = map[string]string{}
	for _, header := range c.Headers {
		name, value, ok := strings.Cut(header, ":")
		if !ok {
			return errors.New(`a header is written "Name: value"`)
		}
		c.HeaderValues[strings.TrimSpace(name)] = strings.TrimSpace(value)
	}
	return nil
}

func (c *Checked) readResolve() error {
	c.Addresses = map[string]netip.Addr{}
	for _, value := range c.Resolve {
		host, address, _ := strings.Cut(value, ":")
		name, isName := hostName(host)
		addr, err := netip.ParseAddr(strings.Trim(address, "[]"))
		if !isName || err != nil {
			return fmt.Errorf("--resolve %q is not HOST:ADDRESS; write one such as shop.test:127.0.0.1", value)
		}
		c.Addresses[name] = addr
	}
	return nil
}

// hostName spells a name as the gate does, and reports false for an address or anything else.
func hostName(text string) (string, bool) {
	u, err := whatwg.Parse("http://" + text)
	if err != nil || strings.ContainsAny(text, `/\?#@*`) {
		return "", false
	}
	_, err = netip.ParseAddr(u.Hostname())
	return strings.TrimSuffix(u.Hostname(), "."), err != nil
}

// checkDownloads passes a folder that is missing, which the first download makes.
func (c *Checked) checkDownloads() error {
	if c.Downloads == "" {
		return nil
	}
	if info, err := os.Stat(c.Downloads); errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() {
		return nil
	}
	return fmt.Errorf("--downloads %s is not a folder", c.Downloads)
}
