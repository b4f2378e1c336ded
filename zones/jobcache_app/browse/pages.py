"""JobCache's public pages: the shared ones, with no identity behind them."""

from web.links import Links
from web.roles.page import RolePage
from web.search.exports import AtomFeed, CsvExport
from web.search.page import SearchPage
from zones.jobcache_app.core import core

LINKS = Links(search="/", roles="/roles/", suggest="/api/v1/suggest", csv="/roles.csv", feed="/roles.atom")

search = SearchPage.as_view(core=core, links=LINKS, template_name="browse/search.html")
role = RolePage.as_view(core=core, links=LINKS)
csv = CsvExport.as_view(core=core, links=LINKS)
feed = AtomFeed.as_view(core=core, links=LINKS)
