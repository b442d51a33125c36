package funcs

import (
	"errors"
	"fmt"
	"math/big"
	"net"
	"net/netip"
	"strings"

	"github.com/apparentlymart/go-cidr/cidr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/gocty"
)

func networkFunctions() catalog {
	prefix, newBits := param("prefix", cty.String), param("newbits", cty.Number)
	return catalog{
		"cidrcontains": {plain: fromStrings(cty.Bool, cidrContains, "containing_prefix", "contained_ip_or_prefix"), tofuOnly: true},
		"cidrhost":     {plain: onNetwork(params{prefix, param("hostnum", cty.Number)}, nil, cty.String, cidrHost)},
		"cidrnetmask":  {plain: onNetwork(params{prefix}, nil, cty.String, cidrNetmask)},
		"cidrsubnet":   {plain: onNetwork(params{prefix, newBits, param("netnum", cty.Number)}, nil, cty.String, cidrSubnet)},
		"cidrsubnets":  {plain: onNetwork(params{prefix}, &newBits, cty.List(cty.String), cidrSubnets)},
	}
}

type networkBody func(network netip.Prefix, numbers []*big.Int) (cty.Value, error)

// onNetwork makes a function that takes a prefix and then whole numbers.
func onNetwork(fixed params, rest *function.Parameter, returns cty.Type, run networkBody) function.Function {
	return define(fixed, rest, returns, func(args []cty.Value) (cty.Value, error) {
		network, err := parseNetwork(args[0].AsString())
		if err != nil {
			return cty.NilVal, badArgument(0, err)
		}
		if network.Addr().Is4In6() { // The engines mix up the two address sizes here.
			return cty.UnknownVal(returns), nil
		}
		numbers := make([]*big.Int, len(args)-1)
		for i := range numbers {
			numbers[i] = new(big.Int)
			if err := gocty.FromCtyValue(args[i+1], numbers[i]); err != nil {
				return cty.NilVal, badArgument(i+1, err)
			}
		}
		return run(network, numbers)
	})
}

func parseNetwork(text string) (netip.Prefix, error) {
	address, length, _ := strings.Cut(text, "/")
	network, err := netip.ParsePrefix(trimOctets(address) + "/" + trimZeros(length))
	if err != nil {
		return network, fmt.Errorf("%q is not an address prefix in CIDR notation", text)
	}
	return network.Masked(), nil
}

// trimOctets drops leading zeros, which Terraform reads as decimal and netip refuses.
func trimOctets(address string) string {
	octets := strings.Split(address, ".")
	for i, octet := range octets {
		if !strings.Contains(octet, ":") {
			octets[i] = trimZeros(octet)
		}
	}
	return strings.Join(octets, ".")
}

func trimZeros(digits string) string {
	for len(digits) > 1 && digits[0] == '0' {
		digits = digits[1:]
	}
	return digits
}

func hostBits(network netip.Prefix) int { return network.Addr().BitLen() - network.Bits() }

func ipNet(network netip.Prefix) *net.IPNet {
	return &net.IPNet{IP: network.Addr().AsSlice(), Mask: net.CIDRMask(network.Bits(), network.Addr().BitLen())}
}

func cidrHost(network netip.Prefix, numbers []*big.Int) (cty.Value, error) {
	host, err := cidr.HostBig(ipNet(network), numbers[0])
	if err != nil {
		return cty.NilVal, function.NewArgErrorf(1, "a /%d prefix has no host numbered %s", network.Bits(), numbers[0])
	}
	return cty.StringVal(host.String()), nil
}

func cidrNetmask(network netip.Prefix, _ []*big.Int) (cty.Value, error) {
	if !network.Addr().Is4() {
		return cty.NilVal, function.NewArgErrorf(0, "an IPv6 prefix has no netmask")
	}
	return cty.StringVal(net.IP(ipNet(network).Mask).String()), nil
}

func extension(network netip.Prefix, newBits *big.Int, least int64) (int, error) {
	if !newBits.IsInt64() || newBits.Int64() > int64(hostBits(network)) {
		return 0, fmt.Errorf("not enough address space to extend a /%d prefix by %s bits", network.Bits(), newBits)
	}
	if newBits.Int64() < least {
		return 0, fmt.Errorf("the number of new bits must be at least %d", least)
	}
	return int(newBits.Int64()), nil
}

func cidrSubnet(network netip.Prefix, numbers []*big.Int) (cty.Value, error) {
	newBits, err := extension(network, numbers[0], -int64(network.Bits()))
	if err != nil {
		return cty.NilVal, badArgument(1, err)
	}
	number := numbers[1]
	if number.Sign() < 0 || newBits < 0 && number.Sign() > 0 { // The engines accept these, and garble the address.
		return cty.UnknownVal(cty.String), nil
	}
	subnet, err := cidr.SubnetBig(ipNet(network), newBits, new(big.Int).Set(number)) // It shifts the number in place.
	if err != nil || number.BitLen() > max(newBits, 0) {
		return cty.NilVal, function.NewArgErrorf(2, "an extension of %d bits has no subnet numbered %s", newBits, number)
	}
	return cty.StringVal(subnet.String()), nil
}

func cidrSubnets(network netip.Prefix, numbers []*big.Int) (cty.Value, error) {
	if network.Addr().IsUnspecified() && len(numbers) > 0 {
		return cty.NilVal, function.NewArgErrorf(0, "cannot divide a prefix that starts at address zero")
	}
	var subnets []cty.Value
	var last *net.IPNet
	for i, number := range numbers {
		newBits, err := extension(network, number, 1)
		if err != nil {
			return cty.NilVal, badArgument(i+1, err)
		}
		if newBits > 32 {
			return cty.NilVal, function.NewArgErrorf(i+1, "cannot extend a prefix by more than 32 bits")
		}
		if last == nil {
			last, _ = cidr.PreviousSubnet(ipNet(network), network.Bits()+newBits)
		}
		next, wrapped := cidr.NextSubnet(last, network.Bits()+newBits)
		if wrapped || !ipNet(network).Contains(next.IP) {
			return cty.NilVal, function.NewArgErrorf(i+1, "no room is left in %s for a /%d subnet", network, network.Bits()+newBits)
		}
		subnets, last = append(subnets, cty.StringVal(next.String())), next
	}
	return listOf(subnets, cty.String), nil
}

func cidrContains(args []string) (cty.Value, error) {
	outer, err := parseNetwork(args[0])
	if err != nil {
		return cty.NilVal, badArgument(0, err)
	}
	var inner netip.Prefix
	if address, err := netip.ParseAddr(trimOctets(args[1])); err == nil {
		inner = netip.PrefixFrom(address.Unmap(), address.Unmap().BitLen())
	} else if inner, err = parseNetwork(args[1]); err != nil {
		return cty.NilVal, function.NewArgErrorf(1, "%q is neither an IP address nor a prefix", args[1])
	}
	if outer.Addr().Is4() != inner.Addr().Is4() {
		return cty.NilVal, errors.New("cannot compare an IPv4 address with an IPv6 one")
	}
	return cty.BoolVal(outer.Bits() <= inner.Bits() && outer.Contains(inner.Addr())), nil
}
