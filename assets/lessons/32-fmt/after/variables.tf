variable "tags" {
  type    = list( string )
  default = ["a","b"]
}
variable "size"{
  default = 1 + 2
}
