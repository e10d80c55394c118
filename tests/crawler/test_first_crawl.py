from tests.support.law_xml import article


def test_a_first_crawl_reads_the_catalogue_and_the_bulk_zip(egov, crawl):
    egov.add("見本税法", article(1, "趣旨", "この法律は、見本税について定める。"))
    assert crawl("laws")["laws"]["counts"] == {"stored": 1}
    assert egov.paths() == [
        "/robots.txt",
        "/api/2/laws?limit=1000&offset=0",
        "/bulkdownload?file_section=1&only_xml_flag=true",
    ]
