# Tests every push and pull request, and publishes the site of main. In the repository's settings,
# the source of GitHub Pages must be "GitHub Actions".
name: Test and publish

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# Runs on main wait for each other, so that an older site never replaces a newer one.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.ref != 'refs/heads/main' }}

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    env:
      REFSYCL_SITE_OPTIONS: --repository;${{ github.server_url }}/${{ github.repository }}
    outputs:
      uploaded: ${{ steps.upload.outcome == 'success' }}
    steps:
      - name: Install what the actions need
        run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run the tests and the linters, and write the site
        env:
          HOME: /root # Firefox does not start as root in a home folder that is someone else's.
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          .ci/run
      # A site with red clauses is published too: it is where one sees why they are red.
      - id: upload
        if: ${{ !cancelled() && hashFiles('build/site/index.html') != '' }}
        uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  publish:
    needs: test
    if: ${{ !cancelled() && github.ref == 'refs/heads/main' && needs.test.outputs.uploaded == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
