// Package experiments is the harness of the reproduce command as a library.
//
// [Builtin] or [ReadConfig] gives a [Config]. [Run] runs its experiments and
// writes a result folder for each, and [Tune] searches its settings. To put a
// method of your own in the table, wrap it with [Verifier] or [Segmenter], and
// list it in [Options].Models.
//
// Each other function is one command, and prints what that command prints. The
// text is for people and may change: a program should call [ReadResults].
package experiments
