from zones.core.features import import_from_each_feature

import_from_each_feature("admin")
