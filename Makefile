# golangci-lint and actionlint land here when they are not on PATH.
export PATH := $(PATH):$(CURDIR)/.tools/bin

.PHONY: build test demo lint bench dist darwin browsers nodejs linters

build:
	go build -o bin/jr ./cmd/jr

# One package at a time, because browsers that compete for the cores time out.
test: browsers node_modules/.package-lock.json
	go test -p 1 -timeout 30m ./...

demo: browsers build
	go run ./examples/demo bin/jr

lint: linters node_modules/.package-lock.json
	golangci-lint run ./...
	go vet ./...
	npx --no-install biome ci --error-on-warnings
	npx --no-install tsc
	actionlint deploy/github-actions.yml

bench: browsers nodejs build
	npm ci --prefix bench
	go run ./bench

darwin:
	GOOS=darwin GOARCH=arm64 CGO_ENABLED=0 go build -trimpath -o /dev/null ./cmd/jr

dist:
	scripts/dist.sh

browsers nodejs linters:
	@scripts/install.sh $@

node_modules/.package-lock.json: package-lock.json | nodejs
	npm ci
