// Package jr runs browser journeys on Chromium, Firefox and WebKit, behind the same safety policy as the jr command.
//
// [Run] takes files and folders. A [Runner] keeps its browsers from one journey to the next, and also takes journeys
// that [Parse] made from text. Package jrtest turns a folder of journeys into subtests.
//
// The zero [Options] is guarded: a journey reaches only the base URL's host and the hosts on its own allow lines.
// For journeys that you do not trust, set [Options.PolicyFile], which those lines cannot widen.
//
// In a [Result], all that a page can influence is in fields named Page. Put it through [Fence] before a model reads it.
package jr
