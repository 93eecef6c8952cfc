#include "kg_partition/read/line_syntax.h"
#include "text/triples/ntriples.h"

namespace kgtrain {
namespace {

class NtriplesSyntax final : public LineSyntax {
 public:
  explicit NtriplesSyntax(bool last_segments) : last_segments_(last_segments) {}

  Statement parse(std::string& line) override {
    parse_ntriple(line, last_segments_, triple_);
    return {.head = triple_.subject,
            .relation = triple_.predicate,
            .tail = triple_.object,
            .literal = triple_.literal};
  }

 private:
  bool last_segments_;
  Ntriple triple_;
};

}  // namespace

std::unique_ptr<LineSyntax> ntriples_syntax(bool last_segments) {
  return std::make_unique<NtriplesSyntax>(last_segments);
}

}  // namespace kgtrain
