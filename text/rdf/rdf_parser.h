#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "text/rdf/rdf_file.h"

namespace kgtrain {

// Of Turtle's [ ] and ( ) together.
inline constexpr int kMaxRdfNesting = 256;
// Each use copies a prefix or the base, so a long one would let a small file fill memory.
inline constexpr std::size_t kMaxNamespaceBytes = 4096;

struct RdfTerm {
  enum Kind { kIri, kBlankNode, kLiteral };

  Kind kind = kIri;
  // An IRI, which stays relative if the file has no base; "_:label"; or a literal's value.
  std::string text;
  std::string datatype;  // A literal has at most one of these two.
  std::string language;
  std::size_t local_start = 0;  // In an IRI written with a prefix, where the rest starts.
};

struct RdfStatement {
  const RdfTerm& subject;
  const RdfTerm& predicate;
  const RdfTerm& object;
  std::string_view graph;  // Empty for the default graph.
  std::int64_t line = 0;
  std::int64_t paragraph = 0;  // Grows at each blank line between two statements.
};

struct RdfDialect {
  RdfSyntax syntax = RdfSyntax::kAny;
  // Goes into the labels of anonymous nodes, to keep those of several files apart.
  std::string scope;
};

// Streams the triples to `use`, in the file's order. A fault of syntax is an InputError.
void parse_rdf(PeekedText text, const RdfDialect& dialect,
               const std::function<void(const RdfStatement&)>& use);

}  // namespace kgtrain
