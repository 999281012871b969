# Runs the clauses' tests and publishes the site. In the repository's settings, the source of
# GitHub Pages must be "GitHub Actions".
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install --yes --no-install-recommends bzip2 ca-certificates git
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Run the tests and write the site
        run: |
          git config --global --add safe.directory "$GITHUB_WORKSPACE"
          ./run site
      # A site with red clauses is published too: it is where one sees why they are red.
      - id: upload
        if: ${{ !cancelled() && hashFiles('build/site/index.html') != '' }}
        uses: actions/upload-pages-artifact@v3
        with:
          path: build/site
    outputs:
      uploaded: ${{ steps.upload.outcome == 'success' }}

  deploy:
    needs: build
    if: ${{ !cancelled() && needs.build.outputs.uploaded == 'true' }}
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
