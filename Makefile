export CGO_ENABLED = 0
# A release is built with -trimpath. With it here too, vet, the tests and releases share Go's cache.
export GOFLAGS += -trimpath
CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/clq
SYSTEMS = linux/amd64 linux/arm windows/amd64 darwin/arm64 freebsd/amd64 openbsd/amd64
FUZZTIME ?= 10m
NFPM ?= $(CACHE)/bin/nfpm

# These packages' tests only run programs, which the race detector cannot see into.
RUN_PROGRAMS = /tests/(bench|clinfo|project|scripts|systems)$$|/cmd/clq/internal/bench$$

.PHONY: run quick test test-release tools lint bench fuzz dist

run:
	@scripts/install run
	@go run ./cmd/clq

quick:
	go test -short ./...

test: lint
	CLQ_TEST_SYSTEMS=test go test -count 1 -timeout 30m ./...
	CGO_ENABLED=1 go test -count 1 -race -timeout 30m $$(go list ./... | grep -Ev '$(RUN_PROGRAMS)')

test-release: tools
	@scripts/install test-release
	CLQ_TEST_SYSTEMS=test-release go test -count 1 -timeout 90m ./tests/systems

tools:
	@scripts/install test

lint: tools
	$(CACHE)/bin/golangci-lint run
	for s in $(SYSTEMS); do GOOS=$${s%/*} GOARCH=$${s#*/} go vet ./... || exit; done
	go vet -tags nodlopen ./...
	go mod tidy -diff
	$(CACHE)/bin/actionlint .github/workflows/*.yml
	scripts/check-generated
	scripts/check-api $(CACHE)/bin/apidiff

bench: tools
	go test -run '^$$' -bench . -timeout 60m -p 1 ./...

fuzz:
	grep -r --include='*_test.go' -o '^func Fuzz\w*' . | while IFS=': ' read -r file _ name; do \
		go test -run '^$$' -fuzz "^$$name$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 2s "$${file%/*}" || exit; \
	done

# make dist NFPM= leaves out the Linux packages, and so downloads no tool.
dist:
	@[ "$(NFPM)" != "$(CACHE)/bin/nfpm" ] || scripts/install dist
	go run ./cmd/clq/internal/dist -targets "$(TARGETS)" -version "$(VERSION)" -nfpm "$(NFPM)"
