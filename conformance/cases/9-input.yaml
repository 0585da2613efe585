- title: Links opened in a new tab
  control: {no-guard: true}
  alone: true
  defaults:
    rule: H3
    page: '<a href="${off}/x">Go</a>'
    expect: {fails: UNSAFE_NAVIGATION H3}
  cases:
    - {name: click with Control, steps: click a --modifiers Control}
    - {name: tab new, steps: "tab new\nopen ${site}/\nclick a"}
