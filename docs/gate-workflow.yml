# Copy to .github/workflows/golf.yml. It installs the harness from the base revision, so that a pull request
# cannot change what judges it. For a workspace that does not hold the harness, install a pinned golfbench instead.
name: golf
on: pull_request
permissions:
  contents: read
jobs:
  gate:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          ref: ${{ github.event.pull_request.base.sha }}
          path: base
          persist-credentials: false
      - uses: actions/checkout@v4
        with:
          path: submission
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - name: Install the base revision's harness
        run: |
          sudo apt-get update
          # Add the languages of your entries. With --strict, an entry that cannot run fails the gate.
          sudo apt-get install -y bubblewrap xvfb lua5.4 octave ruby scala
          # Ubuntu's default refuses the user namespaces that bubblewrap needs.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
          python -m pip install ./base
      - name: Judge the submission
        shell: bash
        env:
          BASE: ${{ github.event.pull_request.base.sha }}
        run: golf -C submission run --since "$BASE" --strict --sandbox require --markdown | tee "$GITHUB_STEP_SUMMARY"
