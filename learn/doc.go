// Package learn holds the lessons, the questions whose answers the engine computes, and the learner's progress.
package learn
