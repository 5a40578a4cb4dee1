// Choosing the steps of a script or lesson that a handout or a web page shows.
#pragma once

#include "publish/booklet.h"
#include "workspace/export/order.h"

namespace gs::workspace {

publish::Booklet booklet_of(const Order& order, const publish::OnProgress& on_progress);

}  // namespace gs::workspace
