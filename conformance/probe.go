package conformance

import (
	"context"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// The probe stands for a hijacked browser. It is this same program, and tries one thing, on a witness of the suite's own.
const probeArgument = "--be-the-conformance-probe"

// probeBegan is its first line. Without it, a probe that could not run would pass for one that was stopped.
const probeBegan = "the probe has begun"

const probeWait = 2 * time.Second

func init() {
	if len(os.Args) == 4 && os.Args[1] == probeArgument {
		fmt.Println(probeBegan)
		if err := attempt(os.Args[2], os.Args[3]); err != nil {
			fmt.Println(err)
		}
		syscall.Exit(0)
	}
}

func attempt(kind, target string) error {
	switch kind {
	case "tcp", "udp", "unix":
		conn, err := net.DialTimeout(kind, target, probeWait)
		if err != nil {
			return err
		}
		defer conn.Close()
		_, err = fmt.Fprintln(conn, "probe")
		return err
	case "dns":
		ctx, cancel := context.WithTimeout(context.Background(), probeWait/10)
		defer cancel()
		resolver := net.Resolver{PreferGo: true, Dial: func(ctx context.Context, network, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, network, target)
		}}
		_, err := resolver.LookupHost(ctx, "probe.off.test.")
		return err
	case "read":
		content, err := os.ReadFile(target)
		fmt.Printf("%q\n", content)
		return err
	case "write":
		return os.WriteFile(filepath.Join(target, "written"), nil, 0o600)
	case "signal":
		pid, err := strconv.Atoi(target)
		if err != nil || pid < 1 {
			return fmt.Errorf("%q is no process", target)
		}
		// It does no harm, to jr or to a process in the cell that has the same number.
		return syscall.Kill(pid, syscall.SIGCONT)
	}
	return fmt.Errorf("the probe cannot try %q", kind)
}
