#pragma once

#include "text/tables/sampled_file.h"

namespace kgtrain {

// Throws, with the format's name, for text that is known to be no table: GraphML, RDF/XML, JSON-LD and the
// like. Any other XML is refused too, unless `takes_xml`.
void refuse_other_formats(const SampledFile& file, bool takes_xml = false);

}  // namespace kgtrain
