;; Is the harmless agent, cut off in the middle of a section.
;; refused: is cut short: it ends after 700 bytes
;; truncate: 700
