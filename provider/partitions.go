package provider

import "regexp"

// Partition is a group of AWS regions with a domain and ARNs of its own.
type Partition struct {
	Name, DNSSuffix string
	// NamesAllServices says that the principal of every service ends in DNSSuffix.
	NamesAllServices bool
	regions          *regexp.Regexp
}

var partitions = []Partition{
	{"aws", "amazonaws.com", true, regexp.MustCompile(`^(us|eu|ap|sa|ca|me|af|il|mx)-[a-z]+-\d+$`)},
	{"aws-us-gov", "amazonaws.com", true, regexp.MustCompile(`^us-gov-[a-z]+-\d+$`)},
	{"aws-cn", "amazonaws.com.cn", false, regexp.MustCompile(`^cn-[a-z]+-\d+$`)},
}

// PartitionOf reports false for a region of any other partition.
func PartitionOf(region string) (Partition, bool) {
	for _, partition := range partitions {
		if partition.regions.MatchString(region) {
			return partition, true
		}
	}
	return Partition{}, false
}
