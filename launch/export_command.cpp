#include "launch/export_command.h"

#include "kg_partition/vector_export.h"
#include "kg_partition/vector_file.h"

namespace kgtrain {

void export_command(Group& world, const ExportOptions& options) {
  if (!std::filesystem::exists(options.stage / kVectorFile)) {
    throw InputError({{options.stage},
                      "this is not the folder of a complete `transe` stage",
                      "name one, such as runs/demo/transe"});
  }
  export_vectors(world, options.stage, options.output);
}

}  // namespace kgtrain
