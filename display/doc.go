// Package display makes text that is safe to show: it holds no secret, and nothing that a terminal would obey.
//
// A filter on the output cannot do that, since text is cut and escaped before it gets there. So whatever shows text takes only
// a [Text], and a Text has two sources:
//
//   - [Lit] takes our own words, and compiles only with a constant.
//   - A [Masker] takes all else: users' text, values, addresses and places. It asks a secret.Set what to hide.
//
// From there on everything goes from Text to Text: [Format], [Concat], [Join], [Listed], [Columns], and the methods that cut,
// wrap, pad and escape for Markdown. Mask first and cut afterwards, since half of a secret is no longer found.
//
//	display.Format("%s has %s", mask.Address(address), display.Quantity(n, "cause")).Truncate(width)
//
// Answers stay raw and are masked when they are shown, because evaluation may learn of a secret late. A JSON document holds Text,
// or [Verbatim] where each character counts. [Guard] is the last step on a stream.
//
// The functions that return a plain string, such as [Value] and [Count], are for the sentences of an answer. They mask nothing.
package display
