"""Platforms whose list has the text. Each function answers one request to a board."""

import html
from datetime import datetime

from tests.support.mirror import Answer


def job_posting(board, job):
    address = {"addressLocality": job.city, "addressRegion": job.region, "addressCountry": job.country}
    return {
        "@context": "https://schema.org", "@type": "JobPosting", "title": job.title, "description": job.description,
        "datePosted": job.stamp, "hiringOrganization": {"@type": "Organization", "name": board.name},
        "jobLocation": [{"@type": "Place", "address": address}], "identifier": {"value": job.id},
    }  # fmt: skip


def xml(root, *children):
    return Answer(f'<?xml version="1.0" encoding="UTF-8"?>\n<{root}>{"".join(children)}</{root.split()[0]}>'.encode())


def tags(**values):
    return "".join(f"<{name}>{html.escape(str(value))}</{name}>" for name, value in values.items())


def greenhouse(board, ask):
    if not ask.path.endswith("/jobs"):
        return {"name": board.name, "content": ""}
    jobs = [
        {
            "id": int(job.id), "title": job.title, "company_name": board.name, "location": {"name": job.place},
            "absolute_url": f"{board.url}/jobs/{job.id}", "first_published": job.stamp,
            **({"content": html.escape(job.description)} if ask.query.get("content") == "true" else {}),
        }
        for job in board.newest()
    ]  # fmt: skip
    return {"jobs": jobs, "meta": {"total": len(jobs)}}


def lever(board, ask):
    return [
        {
            "id": job.id, "text": job.title, "description": job.description, "hostedUrl": f"{board.url}/{job.id}",
            "categories": {"location": job.place, "department": job.department}, "country": job.country,
            "createdAt": int(datetime.fromisoformat(job.stamp).timestamp() * 1000),
        }
        for job in board.newest()
    ]  # fmt: skip


def ashby(board, ask):
    jobs = [
        {
            "id": job.id, "title": job.title, "descriptionHtml": job.description, "jobUrl": f"{board.url}/{job.id}",
            "location": job.place, "department": job.department, "publishedAt": job.stamp, "isListed": True,
        }
        for job in board.newest()
    ]  # fmt: skip
    return {"apiVersion": "1", "jobs": jobs}


def recruitee(board, ask):
    if ask.path != "/api/feeds/offers.xml":
        return Answer(b"Unauthorized", 401)
    offers = (
        tags(
            id=job.id, title=job.title, description=job.description, city=job.city, country_code=job.country,
            company_name=board.name, careers_url=f"{board.url}/o/{job.id}", published_at=f"{job.posted} 09:00:00 UTC",
        )
        for job in board.newest()
    )  # fmt: skip
    return xml("offers", *(f"<offer>{offer}</offer>" for offer in offers))


def workable(board, ask):
    jobs = [
        {
            "shortcode": job.id, "title": job.title, "description": job.description, "city": city,
            "country": job.country, "url": f"{board.url}/j/{job.id}", "published_on": str(job.posted),
        }
        for job in board.newest()
        for city in ([job.city, ""] if job.id.endswith("3") else [job.city])  # a row for each site
    ]  # fmt: skip
    return {"name": board.name, "jobs": jobs}


def personio(board, ask):
    positions = (
        f"<position>{tags(id=job.id, name=job.title, office=job.city, subcompany=board.name, createdAt=job.stamp)}"
        f"<jobDescriptions><jobDescription>{tags(name='The job', value=job.description)}</jobDescription>"
        "</jobDescriptions></position>"
        for job in board.newest()
    )
    return xml("workzag-jobs", *positions)


def teamtailor(board, ask):
    page, jobs = int(ask.query.get("page", 1)), board.newest()
    items = [
        {
            "id": job.id, "title": job.title, "url": f"{board.url}/jobs/{job.id}", "date_published": job.stamp,
            "content_html": job.description, "_jobposting": job_posting(board, job),
        }
        for job in jobs[page * 100 - 100 : page * 100]
    ]  # fmt: skip
    more = {"next_url": f"{board.url}/jobs.json?page={page + 1}&per_page=100"} if len(jobs) > page * 100 else {}
    return {"title": board.name, "items": items, **more}


def pinpoint(board, ask):
    jobs = [
        {
            "id": job.id, "title": job.title, "description": job.description, "url": f"{board.url}/postings/{job.id}",
            "location": {"city": job.city, "province": job.region, "name": job.city},
        }
        for job in board.newest()
    ]  # fmt: skip
    return {"data": jobs}
