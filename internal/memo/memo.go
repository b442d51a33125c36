// Package memo holds maps that compute each entry once. They are not safe for concurrent use.
package memo

// Map computes each entry once. An entry that is asked for while it is being computed is part of a cycle.
type Map[K comparable, V any] map[K]*V

// Get gives the entry for a key, or inCycle while that is being computed.
func (m *Map[K, V]) Get(key K, inCycle V, compute func() V) V {
	if entry, ok := (*m)[key]; ok {
		return *entry
	}
	if *m == nil {
		*m = Map[K, V]{}
	}
	entry := &inCycle
	(*m)[key] = entry
	*entry = compute()
	return *entry
}

// Cache holds what is worked out once.
type Cache[K comparable, V any] map[K]V

// Get gives the entry for a key.
func (c *Cache[K, V]) Get(key K, compute func() V) V {
	value, ok := (*c)[key]
	if !ok {
		if value = compute(); *c == nil {
			*c = Cache[K, V]{}
		}
		(*c)[key] = value
	}
	return value
}

// GroupBy gathers the items that have the same key, in the order in which the keys first appear.
func GroupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	positions := map[K]int{}
	for _, item := range items {
		k := key(item)
		position, seen := positions[k]
		if !seen {
			position, positions[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[position] = append(groups[position], item)
	}
	return groups
}
