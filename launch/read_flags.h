#pragma once

#include <CLI/CLI.hpp>

#include "text/datasets/read_options.h"

namespace kgtrain {

// For a command that reads triples or concept sets.
inline void add_read_flags(CLI::App& command, ReadOptions& options) {
  command
      .add_option("--columns", options.columns,
                  "A table's columns, in order (id,subject,predicate,object) or by name (subject=Entity)")
      ->delimiter(',')
      ->allow_extra_args(false);
  command.add_option("--language", options.language,
                     "Of the texts, if there are several, and of RDF's labels");
  command.add_option("--labels", options.labels, "A table of RDF nodes and their labels");
}

}  // namespace kgtrain
