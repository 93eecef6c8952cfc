#pragma once

#include <string>
#include <vector>

#include "text/tables/columns.h"

// What to tell the user about a header that is not understood.
namespace kgtrain {

// What `roles` lacks of the first form; nothing if it has all of some form.
Roles missing_roles(const TableKind& kind, const Roles& roles);

// "set `columns: [head=Source, relation=NAME, tail=Target]`", with a likely column for each missing role.
// `values` are those of a row below the header.
std::string column_advice(const TableKind& kind, const std::vector<std::string>& names, Roles roles,
                          const std::vector<std::string>& values);

// "set `columns: [ITEMS]`" and, where there is one, the flag.
std::string setting_text(const TableKind& kind, const std::vector<std::string>& items);

}  // namespace kgtrain
