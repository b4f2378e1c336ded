from seam.features import from_each_feature

urlpatterns = [route for feature in from_each_feature("zones.jobcache_app", "urls") for route in feature.urlpatterns]
