plans = {
  domain_validation_options = new.validation_method != "DNS" ? unknown : [
    for name in distinct(concat([new.domain_name], sort(new.subject_alternative_names))) :
    { domain_name = name, resource_record_name = unknown, resource_record_type = unknown, resource_record_value = unknown }
  ]
  subject_alternative_names = [new.domain_name]
}
# The provider adds the domain name to the alternative names.
ignores = {
  subject_alternative_names = length(setsubtract(from, concat([new.domain_name], sort(to)))) + length(setsubtract(to, concat([old.domain_name], sort(from)))) == 0
}
fills = { key_algorithm = written.domain_name ? "RSA_2048" : unknown }
