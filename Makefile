# golangci-lint and actionlint land here when they are not on PATH.
export PATH := $(PATH):$(CURDIR)/.tools/bin
# Its cache holds absolute paths, so one shared with a checkout that has gone reports faults that //nolint excuses.
export GOLANGCI_LINT_CACHE := $(CURDIR)/.tools/lint-cache

.PHONY: build quick test test-apps test-widgets apidiff demo picture lint bench dist darwin browsers compiler nodejs linters

# Without cgo, as it is released, jr starts a millisecond sooner.
build:
	CGO_ENABLED=0 go build -o bin/jr ./cmd/jr

# A test that looks for a browser without asking internal/browsertest finds none, and fails.
NO_BROWSER := /make-quick-has-no-browser
# By default the race detector sleeps for a second as each program exits, and the tests of cmd/jr run jr often.
quick: compiler
	JR_CHROMIUM=$(NO_BROWSER) JR_FIREFOX=$(NO_BROWSER) JR_WEBKIT=$(NO_BROWSER) \
		GORACE=atexit_sleep_ms=0 CGO_ENABLED=1 go test -short -race ./...

# Only the command line can narrow the tests, as in "make test ENGINE=firefox": the environment cannot.
ENGINE :=
# One package at a time, because browsers that compete for the cores time out.
test: browsers node_modules/.package-lock.json
	JR_TEST_ENGINE=$(ENGINE) go test -short=false -p 1 -timeout 30m ./...

# The suites of examples/suites, on the real applications, which it installs.
test-apps: browsers build
	ENGINE=$(ENGINE) scripts/test-apps.sh

apidiff:
	scripts/apidiff.sh

demo: browsers build
	go run ./examples/demo bin/jr

# The README's picture of a report.
picture: browsers build
	go run ./examples/picture bin/jr docs/report.png

lint: linters node_modules/.package-lock.json
	golangci-lint run ./...
	go vet ./...
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc
	actionlint deploy/github-actions.yml

test-widgets: browsers nodejs
	npm ci --ignore-scripts --prefix e2e/widgets
	JR_TEST_ENGINE=$(ENGINE) go test -tags widgets -count 1 -timeout 30m ./e2e/widgets

bench: browsers nodejs build
	npm ci --prefix bench
	go run ./bench

darwin:
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build -trimpath -o /dev/null ./cmd/jr

dist:
	scripts/dist.sh

browsers compiler nodejs linters:
	@scripts/install.sh $@

node_modules/.package-lock.json: package-lock.json | nodejs
	npm ci
