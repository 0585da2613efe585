package webkit

import (
	"fmt"
	"os"
	"strings"
)

// childProcesses watches the processes that MiniBrowser starts for pages and for the network.
// It would replace one that died and say nothing, and the journey would go on in an empty page.
type childProcesses struct {
	parent int
	// first holds the id of the first process seen of each kind.
	first map[string]string
}

// The kernel keeps 15 characters of a name.
var childKinds = map[string]string{"WebKitWebProces": "the page's process", "WebKitNetworkPr": "WebKit's network process"}

func (c *childProcesses) check() error {
	for kind, pid := range c.first {
		if stat, err := os.ReadFile("/proc/" + pid + "/stat"); err != nil || strings.Contains(string(stat), ") Z ") {
			return fmt.Errorf("%s ended", kind)
		}
	}
	if len(c.first) == len(childKinds) {
		return nil
	}
	children, _ := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", c.parent))
	for pid := range strings.FieldsSeq(string(children)) {
		name, _ := os.ReadFile("/proc/" + pid + "/comm")
		if kind := childKinds[strings.TrimSpace(string(name))]; kind != "" && c.first[kind] == "" {
			c.first[kind] = pid
		}
	}
	return nil
}
