package engines

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
)

// The scratch folder is shared by all of a user's jr processes. Each entry NAME
// belongs to whoever holds a lock on NAME.lock, and the kernel drops a lock when
// its process dies: that is how a later run knows what to sweep.
const lockSuffix = ".lock"

// ScratchFolder returns the folder that holds the private folders of this user's browsers.
func ScratchFolder() string { return scratchFolderIn(os.TempDir()) }

func scratchFolderIn(parent string) string {
	// A browser has a working directory of its own, where a relative TMPDIR would name another folder.
	if absolute, err := filepath.Abs(parent); err == nil {
		parent = absolute
	}
	return filepath.Join(parent, "jr-"+strconv.Itoa(os.Getuid()))
}

// PrivateFolder makes a folder that only this user can enter, or checks that an existing one is such.
func PrivateFolder(path string) error {
	if err := os.Mkdir(path, 0o700); err != nil && !errors.Is(err, fs.ErrExist) {
		return err
	}
	info, err := os.Lstat(path)
	if err != nil {
		return err
	}
	owner, ok := info.Sys().(*syscall.Stat_t)
	if !ok || !info.IsDir() || int(owner.Uid) != os.Getuid() || info.Mode().Perm() != 0o700 {
		return fmt.Errorf("%s must be a folder of your own with mode 700; remove it and try again", path)
	}
	return nil
}

// claim locks a name in a scratch folder. Releasing it removes what has that name.
func claim(scratch, name string) (path string, release func() error, err error) {
	if err := PrivateFolder(scratch); err != nil {
		return "", nil, err
	}
	path = filepath.Join(scratch, name)
	for {
		lock, err := os.OpenFile(path+lockSuffix, os.O_CREATE|os.O_RDWR, 0o600)
		if err != nil {
			return "", nil, err
		}
		if err := syscall.Flock(int(lock.Fd()), syscall.LOCK_SH); err != nil {
			return "", nil, errors.Join(err, lock.Close())
		}
		if stillNamed(lock) {
			return path, func() error { return errors.Join(remove(path), lock.Close()) }, nil
		}
		// A sweep removed the file between its creation and the lock.
		_ = lock.Close()
	}
}

func stillNamed(file *os.File) bool {
	opened, err := file.Stat()
	named, namedErr := os.Stat(file.Name())
	return err == nil && namedErr == nil && os.SameFile(opened, named)
}

func remove(path string) error {
	if err := os.RemoveAll(path); err != nil {
		return err
	}
	return os.RemoveAll(path + lockSuffix)
}

func claimFolder() (string, func() error, error) { return claimFolderIn(ScratchFolder()) }

func claimFolderIn(scratch string) (string, func() error, error) {
	// Browsers put Unix sockets in here, and those paths must be short.
	path, release, err := claim(scratch, strings.ToLower(rand.Text()[:10]))
	if err != nil {
		return "", nil, err
	}
	if err := os.Mkdir(path, 0o700); err != nil {
		return "", nil, errors.Join(err, release())
	}
	return path, release, nil
}

// MoveTo replaces the group's folder with an empty one under parent, for a browser that cannot see the temporary folder.
// No process of the group may be running.
func (g *Group) MoveTo(parent string) error {
	scratch := scratchFolderIn(parent)
	sweep(scratch)
	dir, release, err := claimFolderIn(scratch)
	if err != nil {
		return err
	}
	g.Dir, g.release, release = dir, release, g.release
	return release()
}

// removeIfAbandoned reports whether the entry is gone.
func removeIfAbandoned(path string) bool {
	lock, err := os.Open(path + lockSuffix)
	if err != nil {
		return errors.Is(err, fs.ErrNotExist)
	}
	defer lock.Close()
	if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return false
	}
	return stillNamed(lock) && remove(path) == nil
}

// Sweep removes the profiles of jr processes that were killed.
func Sweep() { sweep(ScratchFolder()) }

func sweep(scratch string) {
	if PrivateFolder(scratch) != nil {
		return
	}
	entries, _ := os.ReadDir(scratch)
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), lockSuffix); ok {
			removeIfAbandoned(filepath.Join(scratch, name))
		}
	}
}

// MarkControlPort records that a local port controls a browser, a driver or a gate, until release is called.
func MarkControlPort(port int) (release func() error, err error) {
	_, release, err = claim(ScratchFolder(), "port-"+strconv.Itoa(port))
	return release, err
}

// IsControlPort reports whether any jr process of this user has marked the port.
func IsControlPort(port int) bool {
	return !removeIfAbandoned(filepath.Join(ScratchFolder(), "port-"+strconv.Itoa(port)))
}
