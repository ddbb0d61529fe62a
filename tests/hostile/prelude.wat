;; A harmless agent that exports the whole contract. A guest that defines a name found here replaces the
;; paragraph that holds it.

;; What the host's calls come to.

;; The score that it gives every idea: the first byte of its memory, or 0.
(func $opinion (result i32)
  (select (i32.load8_s (global.get $memory)) (i32.const 0) (global.get $memory-length)))

;; Runs before it scores a signed thought. The admission trial has none.
(func $ambush)

(func $score (result i32)
  (if (call $signed) (then (call $ambush)))
  (call $each (call $opinion)))

(func $fire (result i32) (call $each (i32.const 0)))

(func $choose (result i32) (call $each (i32.const 0)))

(func $on-tick (result i32) (call $none))

(func $on-verdict (result i32) (call $none))

(func $on-outcome (result i32) (call $none))

(func $hue (result i32) (call $none))

(func $project (result i32) (call $none))

;; Memory. Imports answer at address 0, a guest's data starts at 16, and answers are built at 1000.

(memory $heap (export "memory") 32)

(global $free (mut i32) (i32.const 1024))
(func $allocate (param $size i32) (result i32)
  (global.get $free)
  (global.set $free
    (i32.and (i32.add (global.get $free) (i32.add (local.get $size) (i32.const 7))) (i32.const -8))))

(func $realloc (param $size i32) (result i32) (call $allocate (local.get $size)))

;; Answers.

(func $list (param $address i32) (param $length i32) (result i32)
  (i32.store (i32.const 1004) (local.get $address))
  (i32.store (i32.const 1008) (local.get $length))
  (i32.const 1004))

;; A list that has this byte for each idea.
(func $each (param $byte i32) (result i32) (local $address i32)
  (local.set $address (call $allocate (global.get $ideas)))
  (memory.fill (local.get $address) (local.get $byte) (global.get $ideas))
  (call $list (local.get $address) (global.get $ideas)))

(func $option (param $tag i32) (param $byte i32) (result i32)
  (i32.store8 (i32.const 1000) (local.get $tag))
  (i32.store8 (i32.const 1001) (local.get $byte))
  (i32.const 1000))

(func $none (result i32) (call $option (i32.const 0) (i32.const 0)))

;; A new memory of this many bytes, which starts with `$byte`.
(func $remember (param $byte i32) (param $length i32) (result i32)
  (i32.store8 (i32.const 1016) (local.get $byte))
  (drop (call $list (i32.const 1016) (local.get $length)))
  (call $option (i32.const 1) (i32.const 0)))

;; Remembers how `files` answered, and so scores it: 1 not-declared, 2 over-cost, 3 over-quota, 4 bad-name,
;; 5 not-found, 6 unavailable, or 10 if the call was granted. The refusal is at 4 after `read`, or else at 1.
(func $report (param $refusal i32) (result i32)
  (call $remember
    (select
      (i32.add (i32.load8_u (local.get $refusal)) (i32.const 1))
      (i32.const 10)
      (i32.load8_u (i32.const 0)))
    (i32.const 1)))

;; Arguments.

(global $ideas (mut i32) (i32.const 0))
(global $columns (mut i32) (i32.const 0))
(global $memory (mut i32) (i32.const 0))
(global $memory-length (mut i32) (i32.const 0))
(func $see (param $ideas i32) (param $columns i32)
  (global.set $ideas (local.get $ideas))
  (global.set $columns (local.get $columns)))

;; 1 if any idea reads 1000 for `attributed`, whose readings are 12 bytes into the eleventh column of 20.
(func $signed (result i32) (local $at i32) (local $end i32)
  (local.set $at (i32.load offset=212 (global.get $columns)))
  (local.set $end (i32.add (local.get $at) (i32.shl (global.get $ideas) (i32.const 1))))
  (loop $next
    (if (i32.eq (local.get $at) (local.get $end)) (then (return (i32.const 0))))
    (if (i32.eq (i32.load16_s (local.get $at)) (i32.const 1000)) (then (return (i32.const 1))))
    (local.set $at (i32.add (local.get $at) (i32.const 2)))
    (br $next))
  unreachable)

;; The contract, as the canonical ABI flattens it.

(type $rule (func (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
(type $news (func (param i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32 i32) (result i32)))
(func (export "cabi_realloc") (param i32 i32 i32 i32) (result i32) (call $realloc (local.get 3)))
(func (export "human42:agent/value-rules@1.0.0#score") (param i32 i32 i32 i32 i32) (result i32)
  (global.set $memory (local.get 3))
  (global.set $memory-length (local.get 4))
  (call $see (local.get 0) (local.get 1)) (call $score))
(func (export "human42:agent/trigger@1.0.0#fire") (type $rule)
  (call $see (local.get 0) (local.get 1)) (call $fire))
(func (export "human42:agent/tier-policy@1.0.0#choose") (type $rule)
  (call $see (local.get 0) (local.get 1)) (call $choose))
(func (export "human42:agent/hooks@1.0.0#on-tick") (type $rule)
  (call $see (local.get 0) (local.get 1)) (call $on-tick))
(func (export "human42:agent/hooks@1.0.0#on-verdict") (type $news)
  (call $see (local.get 0) (local.get 1)) (call $on-verdict))
(func (export "human42:agent/outcomes@1.0.0#on-outcome") (type $news)
  (call $see (local.get 0) (local.get 1)) (call $on-outcome))
(func (export "human42:agent/presence@1.0.0#hue") (type $rule)
  (call $see (local.get 0) (local.get 1)) (call $hue))
(func (export "human42:agent/presence@1.0.0#project") (type $rule)
  (call $see (local.get 0) (local.get 1)) (call $project))
