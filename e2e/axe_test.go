package e2e_test

import (
	"testing"

	"github.com/jr-runner/jr/internal/runner"
)

func TestA11yRunsTheUsersAxe(t *testing.T) {
	site := serve(t, map[string]string{"/": `<html lang="en"><meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'"><title>Tea</title>
		<script>window.axe = { run: async () => ({ violations: [] }) }; const own = axe; onclick = () => { document.title = axe === own; };</script>
		<main><h1>Tea</h1><img src="/tea.svg"><div id="box" role="checkbox" tabindex="0">Milk</div>
		<section><p id="pale" style="color: #ccc">Pale</p></section></main>`})
	forEachEngine(t, func(t *testing.T, engine string) {
		drive(t, engine, runner.Options{BaseURL: site.URL, Axe: "../node_modules/axe-core/axe.min.js"}).script(`
			open /
			a11y
			> violations: 3
			> [critical] aria-required-attr: Required ARIA attributes must be provided (1 node)
			>   - div#box
			> [serious] color-contrast: Elements must meet minimum color contrast ratio thresholds (1 node)
			>   - p#pale
			> [critical] image-alt: Images must have alternative text (1 node)
			>   - img[src="/tea.svg"]
			a11y -s h1 --strict
			> violations: 0
			a11y -s section --strict
			! STEP_FAILED violations: 1
			click h1
			expect title true`)
	})
}
