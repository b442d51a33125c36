package stackset

// Drifted counts the objects that were changed outside Terraform in a way that matters.
func (s *Stack) Drifted() int {
	if s.Analysis == nil || s.Err != nil {
		return 0
	}
	return s.Analysis.Drifted()
}
