from seam.features import from_each_feature

from_each_feature("zones.jobcache_app", "tasks")
