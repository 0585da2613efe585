package cell

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// nobody is the user inside the cell of a jr that runs as root. Chromium starts its own sandbox for any other.
const nobody = "65534"

var systemFolders = strings.Fields("/usr /bin /sbin /lib /lib32 /lib64 /sys /nix/store /gnu/store /var/cache/fontconfig")

// settings are the parts of /etc that browsers read. The rest may hold keys, passwords and policy files.
var settings = strings.Fields(`ld.so.cache alternatives passwd group nsswitch.conf hosts machine-id os-release localtime timezone
	fonts mime.types ssl/certs pki/ca-trust crypto-policies gtk-3.0 glvnd vulkan static
	chromium chromium.d opt/chrome opt/edge firefox firefox-esr`)

// sharedFolders hold what every program needs, and so cannot be hidden for the sake of a project that is one of them.
var sharedFolders = strings.Fields("/usr/bin /usr/sbin /usr/lib /usr/lib64 /usr/libexec /usr/share /usr/share/fonts")

// mounts builds bubblewrap's arguments, and knows what they show.
type mounts struct {
	arguments []string
	visible   []string
}

func (m *mounts) add(arguments ...string) { m.arguments = append(m.arguments, arguments...) }

func (m *mounts) shows(path string) bool {
	return slices.ContainsFunc(m.visible, func(dir string) bool { return holds(dir, path) })
}

// show makes a path readable if it exists. A link stays one: its target has to be shown too.
func (m *mounts) show(path string) {
	if _, err := os.Stat(path); err != nil || m.shows(path) {
		return
	}
	if target := resolved(path); target != path && m.shows(target) {
		m.add("--symlink", target, path)
	} else {
		m.add("--ro-bind", path, path)
	}
	m.visible = append(m.visible, path)
}

// hide covers a path if it lies in one that is shown.
func (m *mounts) hide(path string) {
	info, err := os.Stat(path)
	switch {
	case err != nil || !m.shows(path) || slices.Contains(m.visible, path) || slices.Contains(sharedFolders, path):
	case info.IsDir():
		m.add("--tmpfs", path)
	default:
		m.add("--ro-bind", os.DevNull, path)
	}
}

func holds(dir, path string) bool {
	return path == dir || strings.HasPrefix(path, strings.TrimSuffix(dir, "/")+"/")
}

func resolved(path string) string {
	absolute, _ := filepath.Abs(path)
	target, _ := filepath.EvalSymlinks(absolute)
	return cmp.Or(target, absolute)
}

func arguments(config Config, self string) []string {
	m := &mounts{}
	m.add("--unshare-user", "--unshare-net", "--unshare-pid", "--unshare-uts", "--unshare-cgroup-try", "--cap-drop", "ALL",
		// A session of its own keeps the cell from typing into the user's terminal.
		"--new-session", "--die-with-parent", "--as-pid-1", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp")
	if os.Geteuid() == 0 {
		m.add("--uid", nobody, "--gid", nobody)
	}
	for _, path := range systemFolders {
		m.show(path)
	}
	for _, name := range settings {
		m.show(filepath.Join("/etc", name))
	}
	private := privatePaths(config)
	for _, path := range private {
		m.hide(path)
	}
	for _, path := range installations(config.Programs, private) {
		m.showInstallation(path, private)
	}
	for _, program := range config.Programs {
		m.show(program)
	}
	if config.Headed {
		m.showDisplay()
	} else {
		// A display shares memory with its clients.
		m.add("--unshare-ipc")
	}
	m.add("--ro-bind", self, Executable, "--bind", config.Dir, config.Dir, "--ro-bind", config.Inbox, config.Inbox, "--chdir", config.Dir)
	return m.arguments
}

// privatePaths has those that every cell leaves out too. Containers often keep a project in /usr/src.
func privatePaths(config Config) (paths []string) {
	home, _ := os.UserHomeDir()
	for _, path := range slices.Concat([]string{".", home, "/usr/src", os.TempDir(), filepath.Dir(config.Dir)}, config.Private) {
		if path != "" {
			paths = append(paths, resolved(path))
		}
	}
	// A folder is covered after what it holds, whose mount point would otherwise have to be made in the cover.
	slices.Sort(paths)
	slices.Reverse(paths)
	return slices.Compact(paths)
}

// showInstallation also brings back one that lies in a hidden folder, as in a project under /usr/src.
func (m *mounts) showInstallation(path string, private []string) {
	isCovered := func(hidden string) bool {
		return holds(hidden, path) && m.shows(hidden) && !slices.Contains(m.visible, hidden) && !slices.Contains(sharedFolders, hidden)
	}
	if slices.ContainsFunc(private, isCovered) {
		m.add("--ro-bind", path, path)
	}
	m.show(path)
}

// installations returns the folder of each program, and those that the environment adds to them.
// A folder that holds something private is too wide, and then only the program itself is shown.
func installations(programs, private []string) (paths []string) {
	isNarrow := func(dir string) bool {
		return !slices.ContainsFunc(private, func(path string) bool { return holds(dir, path) })
	}
	for _, program := range programs {
		program = resolved(program)
		candidates := []string{prefixOf(program), filepath.Dir(program), program}
		paths = append(paths, candidates[slices.IndexFunc(candidates, func(path string) bool { return path == program || isNarrow(path) })])
	}
	for _, name := range []string{"LD_LIBRARY_PATH", "FONTCONFIG_FILE", "FONTCONFIG_PATH"} {
		for _, path := range filepath.SplitList(os.Getenv(name)) {
			if filepath.IsAbs(path) && isNarrow(resolved(path)) {
				paths = append(paths, filepath.Clean(path))
			}
		}
	}
	return paths
}

// prefixOf returns the conda environment or the unpacked package that a program finds its libraries in, or else its folder.
func prefixOf(program string) string {
	for dir := filepath.Dir(program); dir != "/" && dir != "/usr"; dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, "conda-meta")); err == nil || filepath.Base(dir) == "usr" {
			return dir
		}
	}
	return filepath.Dir(program)
}

func (m *mounts) showDisplay() {
	if number, local := strings.CutPrefix(os.Getenv("DISPLAY"), ":"); local {
		number, _, _ = strings.Cut(number, ".")
		home, _ := os.UserHomeDir()
		m.show("/tmp/.X11-unix/X" + number)
		m.show(cmp.Or(os.Getenv("XAUTHORITY"), filepath.Join(home, ".Xauthority")))
	}
	if socket := os.Getenv("WAYLAND_DISPLAY"); filepath.IsAbs(socket) {
		m.show(socket)
	} else if socket != "" {
		m.show(filepath.Join(os.Getenv("XDG_RUNTIME_DIR"), socket))
	}
}
