# Copy this to .github/workflows/journeys.yml, and set the repository variables
# JR_DEB_URL and JR_DEB_SHA256 (your copy of the .deb from `make dist`) and BASE_URL (the site).
name: Journeys

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

env:
  JR_DEB_URL: ${{ vars.JR_DEB_URL }}
  JR_DEB_SHA256: ${{ vars.JR_DEB_SHA256 }}

jobs:
  test:
    runs-on: ubuntu-latest
    # Ubuntu ships Chromium and Firefox as snaps, and Debian as packages.
    container:
      image: debian:12
      options: --init --shm-size=1g
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        engine: [chromium, firefox, webkit]
        shard: [1/2, 2/2]
    steps:
      - name: Install jr and the browsers
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates curl git
          curl -fsSL -o /tmp/jr.deb "$JR_DEB_URL"
          echo "$JR_DEB_SHA256  /tmp/jr.deb" | sha256sum -c
          apt-get install -y --install-recommends /tmp/jr.deb
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Run the journeys
        env:
          BASE_URL: ${{ vars.BASE_URL }}
          JR_ENGINE: ${{ matrix.engine }}
          SHARD: ${{ matrix.shard }}
          JOB: ${{ strategy.job-index }}
        run: jr test journeys --base-url "$BASE_URL" --shard "$SHARD" --report "shards/$JOB"
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ strategy.job-index }}
          path: shards
          if-no-files-found: error

  merge:
    needs: test
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - name: Install jr
        run: |
          curl -fsSL -o /tmp/jr.deb "$JR_DEB_URL"
          echo "$JR_DEB_SHA256  /tmp/jr.deb" | sha256sum -c
          sudo dpkg -i /tmp/jr.deb
      # Screenshots go back to the paths that the shards recorded.
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: shards
          merge-multiple: true
      - name: Merge the shards
        run: jr report merge shards/*/report.json --report report --junit report/junit.xml
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: report
          path: report
      # The merge cannot notice an engine that left no report at all.
      - name: Fail if a shard did
        if: ${{ needs.test.result != 'success' }}
        run: exit 1
