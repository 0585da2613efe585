package options

import (
	"fmt"
	"slices"
	"strings"
)

// The values of --isolate.
const (
	IsolateAuto = "auto"
	IsolateOn   = "on"
	IsolateOff  = "off"
)

// CheckIsolate takes "" for auto.
func CheckIsolate(value string) error {
	if !slices.Contains([]string{"", IsolateAuto, IsolateOn, IsolateOff}, value) {
		return fmt.Errorf("--isolate is auto, on or off, not %.40q", value)
	}
	return nil
}

func (c *Checked) checkIsolate() error {
	if err := CheckIsolate(c.Isolate); err != nil || c.File == nil || !c.File.Isolates() {
		return err
	}
	if c.Isolate == IsolateOff {
		return fmt.Errorf("--isolate off asks for more than the policy file %s permits (P1); remove the flag", c.PolicyFile)
	}
	c.Isolate = IsolateOn
	return nil
}

// PrivatePaths lists the operator's files and folders that the options name, which a cell must not show.
func (c *Checked) PrivatePaths() []string {
	paths := []string{c.PolicyFile, c.State, c.Artifacts, c.Downloads, c.FailurePictures, c.FileRoot}
	if named, ok := c.Audit.(interface{ Name() string }); ok {
		paths = append(paths, named.Name())
	}
	for _, written := range c.ClientCerts {
		_, files, _ := strings.Cut(written, "=")
		paths = append(paths, strings.Split(files, ",")...)
	}
	return paths
}
