// Package lesson holds the lessons and their questions: those whose answers the engine computes, and the written ones.
package lesson
