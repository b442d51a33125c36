package provider

import (
	"slices"
	"strings"
)

// HoldsTags reports whether an attribute, if it is a map, only labels its object. Kubernetes selects by labels, so its own do not count.
func HoldsTags(resourceType, attribute string) bool {
	if strings.HasPrefix(resourceType, "google_") {
		return slices.Contains([]string{"labels", "resource_labels", "terraform_labels", "effective_labels"}, attribute)
	}
	return attribute == Tags || attribute == AllTags
}

// RepeatsTags reports whether an attribute holds an object's own tags again, merged with those of its provider.
func RepeatsTags(attribute string) bool {
	return attribute == AllTags || attribute == "terraform_labels" || attribute == "effective_labels"
}
