package firefox

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/jr-runner/jr/bidi"
	"github.com/jr-runner/jr/engines"
	"github.com/jr-runner/jr/internal/lazy"
)

func profileIn(group *engines.Group) string { return filepath.Join(group.Dir, "profile") }

var listening = lazy.Regexp(`WebDriver BiDi listening on ws://127\.0\.0\.1:(\d+)\s`)

func start(ctx context.Context, group *engines.Group, firefox program, options engines.Options) (*engines.Browser, *engines.Process, error) {
	if err := writePrefs(profileIn(group), firefox.version, options); err != nil {
		return nil, nil, err
	}
	if err := group.Isolate(ctx, options, firefox.path); err != nil {
		return nil, nil, err
	}
	// System access is for emulation, crashes and downloads. Firefox allows one session, and jr holds it.
	args := []string{"--no-remote", "--profile", profileIn(group), "--remote-debugging-port", "0", "--remote-allow-system-access"}
	if !options.Headed {
		args = append(args, "--headless")
	}
	cmd := group.Command(options.Headed, firefox.path, args...)
	cmd.Env = append(cmd.Env, "MOZ_CRASHREPORTER_DISABLE=1",
		// This lets the prefs switch off the settings server.
		"MOZ_REMOTE_SETTINGS_DEVTOOLS=1")
	process, err := group.Start(cmd)
	if err != nil {
		return nil, nil, err
	}
	client, err := group.Connect(ctx, process, listening())
	if err != nil {
		return nil, nil, err
	}
	browser, err := setUpSession(ctx, client)
	return browser, process, err
}

func setUpSession(ctx context.Context, client *bidi.Client) (*engines.Browser, error) {
	prompts := map[string]string{"default": "ignore", "beforeUnload": "ignore"}
	session, err := client.NewSession(ctx, map[string]any{"unhandledPromptBehavior": prompts})
	if err != nil {
		return nil, err
	}
	if err := minVersion.Check(session.BrowserVersion); err != nil {
		return nil, err
	}
	system, err := findSystemContext(ctx, client)
	if err != nil {
		return nil, err
	}
	setup := []string{
		invocation("chooser.js"), invocation("downloads.js"), invocation("dropdown.js"), invocation("screen.js"), invocation("workers.js"),
	}
	if engines.Older(session.BrowserVersion, firstUncheckedVersion) {
		setup = append(setup, invocation("requests.js"))
	}
	names, err := system.run(ctx, append(setup, invocation("backports.js"))...)
	if err != nil {
		return nil, err
	}
	features := strings.Fields(names.Text())
	if !slices.Contains(features, "context") {
		provideContextLocator(client)
	}
	provideEmulation(system)
	go failOnCrash(context.WithoutCancel(ctx), system)
	return &engines.Browser{
		Client: client, MouseByFrame: true,
		Version: func() string { return session.BrowserVersion },
		Gaps:    versionGaps(session.BrowserVersion, features),
	}, nil
}
