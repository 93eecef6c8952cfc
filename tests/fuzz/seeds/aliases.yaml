---
a: &x {b: 1e-3, c: [d, "e f"], g: Yes}
h: *x
i: |
  text
j: null
