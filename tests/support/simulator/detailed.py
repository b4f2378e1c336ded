"""Platforms with a request for each posting. A `_detail` function gets the job, or None if it has closed."""

import html
import json
from collections import Counter
from urllib.parse import quote

from tests.support.mirror import Answer
from tests.support.simulator.boards import HTML
from tests.support.simulator.whole import job_posting, tags, xml

NOT_FOUND = Answer(b"Not Found", 404)


def page(body, head=""):
    return Answer(f"<!DOCTYPE html><html><head>{head}</head><body>{body}</body></html>".encode(), headers=HTML)


def marked_up(board, job):
    if not job:
        return Answer(b"Gone", 410 if board.platform == "icims" else 404)
    data = json.dumps(job_posting(board, job)).replace("</", "<\\/")
    return page(html.escape(job.title), f'<script type="application/ld+json">{data}</script>')


def smartrecruiters(board, ask):
    offset, limit = int(ask.query.get("offset", 0)), min(int(ask.query.get("limit", 100)), 100)
    jobs = [job for job in board.newest() if job.stamp >= ask.query.get("releasedAfter", "")]
    rows = [_smartrecruiters_row(board, job) for job in jobs[offset : offset + limit]]
    return {"offset": offset, "limit": limit, "totalFound": len(jobs), "content": rows}


def _smartrecruiters_row(board, job):
    place = {"city": job.city, "region": job.region, "country": job.country.lower()}
    return {
        "id": job.id,
        "name": job.title,
        "company": {"name": board.name},
        "releasedDate": job.stamp,
        "location": place,
    }


def smartrecruiters_detail(board, job):
    if not job:
        return NOT_FOUND
    text = {"jobDescription": {"title": "Job Description", "text": job.description}}
    return _smartrecruiters_row(board, job) | {"active": True, "jobAd": {"sections": text}}


def workday(board, ask):
    if not ask.body or set(ask.body) != {"appliedFacets", "limit", "offset", "searchText"} or ask.body["limit"] > 20:
        return Answer(b"Bad Request", 400)
    fields = {"jobFamilyGroup": "department", "locations": "city"}
    jobs, offset = board.newest(), ask.body["offset"]
    for name, values in ask.body["appliedFacets"].items():
        jobs = [job for job in jobs if getattr(job, fields[name]) in values]
    start = 0 if board.capped and offset >= 2000 else offset
    rows = [
        {"title": job.title, "externalPath": _workday_path(job), "locationsText": job.place, "postedOn": "Posted Today"}
        for job in jobs[start : start + ask.body["limit"]]
    ]
    if offset:
        return {"total": 0, "jobPostings": rows, "facets": []}
    families, cities = (
        {"facetParameter": name, "values": [{"id": value, "count": n} for value, n in _counts(jobs, field)]}
        for name, field in fields.items()
    )
    facets = [families, {"facetParameter": "locationMainGroup", "values": [cities]}] if board.facets else []
    return {"total": min(len(jobs), 2000) if board.capped else len(jobs), "jobPostings": rows, "facets": facets}


def _counts(jobs, field):
    return Counter(value for job in jobs if (value := getattr(job, field))).items()


def _workday_path(job):
    return f"/job/{quote(job.city)}/{quote('-'.join(job.title.split()), safe='')}_{job.id}"


def workday_detail(board, job):
    if not job:
        return Answer({"errorCode": "S22"}, 403)
    posting = {"title": job.title, "jobDescription": job.description, "location": job.place, "jobReqId": job.id}
    return {"jobPostingInfo": posting | {"startDate": str(job.posted), "externalUrl": board.url + _workday_path(job)}}


def oracle(board, ask):
    if "/hcmUI/" in ask.path:
        base = f'<base data-apibaseurl="https://{ask.host}:443" data-sitenumber="CX_1001">'
        return page("", f'{base}<meta property="og:site_name" content="{html.escape(board.name)} Careers">')
    finder = dict(part.split("=") for part in ask.query["finder"].partition(";")[2].split(","))
    assert finder["siteNumber"] == "CX_1001"
    offset, limit = int(finder["offset"]), min(int(finder["limit"]), 200)
    jobs = [job for job in board.newest() if finder.get("selectedCategoriesFacet") in (None, job.department)]
    if board.capped and offset + limit > 10_000:
        jobs = []
    found = {"TotalJobsCount": len(jobs), "requisitionList": list(map(_oracle_row, jobs[offset : offset + limit]))}
    if board.facets and "facetsList" in finder:
        found["categoriesFacet"] = [{"Id": value, "TotalCount": n} for value, n in _counts(jobs, "department")]
    return {"items": [found], "count": 1, "hasMore": False}


def _oracle_row(job):
    return {"Id": job.id, "Title": job.title, "PostedDate": str(job.posted), "PrimaryLocation": job.place}


def oracle_detail(board, job):
    return {"items": [_oracle_row(job) | {"ExternalDescriptionStr": job.description}] if job else []}


def icims(board, ask):
    number, jobs = int(ask.query.get("pr", 0)), board.newest()
    cards = "".join(
        f'<li class="iCIMS_JobCardItem"><a class="iCIMS_Anchor" href="/jobs/{job.id}/a/job">'
        f"<h3>{html.escape(job.title)}</h3></a><dl><dt>Location</dt><dd>{job.place}</dd></dl></li>"
        for job in jobs[number * 20 : number * 20 + 20]
    )
    pages = max(1, -(-len(jobs) // 20))
    more = f'<link rel="next" href="/jobs/search?pr={number + 1}&amp;in_iframe=1">' if number + 1 < pages else ""
    title = f"<title>Job Listings at {html.escape(board.name)}</title>"
    return page(f'<div class="iCIMS_ListingsPage">Page {number + 1} of {pages}<ul>{cards}</ul></div>', title + more)


def taleo(board, ask):
    if ask.path.endswith("/searchResults"):
        return _taleo_business(board, ask)
    if ask.path.endswith("/jobsearch.ftl"):
        return page("<script>var search = {portalNo: '101'};</script>")
    if not ask.path.endswith("/searchjobs"):
        return NOT_FOUND
    if "tz" not in ask.headers:
        return Answer(b"", 500)
    number, jobs = ask.body["pageNo"], board.newest()
    rows = [
        {
            "contestNo": job.id, "column": [job.title, json.dumps([job.place]), f"{job.posted:%b %d, %Y}"],
            "linkedColumn": 0, "locationsColumns": [1],
        }
        for job in jobs[number * 25 - 25 : number * 25]
    ]  # fmt: skip
    return {"requisitionList": rows, "pagingData": {"currentPageNo": number, "pageSize": 25, "totalCount": len(jobs)}}


def _taleo_business(board, ask):
    start, jobs = int(ask.query.get("rowFrom", 0)), board.newest()
    rows = "".join(
        f'<div><h4><a class="viewJobLink" href="viewRequisition?rid={job.id}">{html.escape(job.title)}</a></h4></div>'
        for job in jobs[start : start + 10]
    )
    more = f'<a class="jscroll-next" href="{html.escape(board.url)}&amp;rowFrom={start + 10}">next</a>'
    return page(f'<div class="oracletaleocwsv2-wrapper">{rows}{more if len(jobs) > start + 10 else ""}</div>')


def taleo_detail(board, job):
    if ".tbe." in board.url:
        return marked_up(board, job)
    if not job:
        return page('<div id="requisitionUnavailableInterface"></div>')
    slots = "!|!".join(("ftlx0", quote(job.title), job.id, *[f"!*!{quote(job.description)}"] * 2))
    return page(f'<input type="hidden" id="initialHistory" value="{slots}">')


def bamboohr(board, ask):
    return {"meta": {"totalCount": len(board.jobs)}, "result": list(map(_bamboohr_row, board.newest()))}


def _bamboohr_row(job):
    return {"id": job.id, "jobOpeningName": job.title, "location": {"city": job.city, "state": job.region}}


def bamboohr_detail(board, job):
    if not job:
        return NOT_FOUND
    return {
        "result": {"jobOpening": _bamboohr_row(job) | {"description": job.description, "datePosted": str(job.posted)}}
    }


def breezy(board, ask):
    return [
        {"id": job.id, "name": job.title, "url": f"{board.url}/p/{job.id}-job", "location": {"name": job.place}}
        for job in board.newest()
    ]


def rippling(board, ask):
    return [
        {"uuid": job.id, "name": job.title, "url": f"{board.url}/{job.id}", "workLocation": {"label": place}}
        for job in board.newest()
        for place in (job.place, job.country)
    ]


def rippling_detail(board, job):
    if not job:
        return NOT_FOUND
    return {
        "name": job.title,
        "companyName": board.name,
        "description": {"role": job.description},
        "createdOn": job.stamp,
    }


def site(board, ask):
    """A job's id is its page's address."""
    if ask.path == "/robots.txt":
        return Answer(f"User-agent: *\nDisallow: /private/\nSitemap: {board.url}/sitemap.xml\n".encode())
    if ask.path != "/sitemap.xml":
        return page(html.escape(board.name))
    urls = (f"<url>{tags(loc=job.id, lastmod=f'{job.posted}T09:00:{job.version:02}Z')}</url>" for job in board.newest())
    return xml('urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"', *urls)


icims_detail = breezy_detail = site_detail = marked_up
