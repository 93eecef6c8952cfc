#pragma once

#include <string>
#include <string_view>

namespace kgtrain {

inline constexpr std::string_view kRdfNamespace = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
inline constexpr std::string_view kXsdNamespace = "http://www.w3.org/2001/XMLSchema#";

bool has_scheme(std::string_view iri);

// As RFC 3986 resolves a reference that has no scheme.
std::string resolve_iri(std::string_view base, std::string_view reference);

// /c/en/dog or /r/IsA for ConceptNet's IRIs, as its assertions write them. Any other is returned whole.
std::string_view without_conceptnet_host(std::string_view iri);

// The part of an IRI that names its resource, percent-decoded: "Mortar_75/27" in DBpedia's. The address of
// a web page has no such part, and is returned whole. `namespace_size` is 0 unless the file shows it.
std::string local_name(std::string_view iri, std::size_t namespace_size = 0);

// Unchanged if the result would not be printable UTF-8.
std::string percent_decoded(std::string_view text);

}  // namespace kgtrain
